#include "tools/thumbnails.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace refpaint {
namespace {

std::string without_xmp_thumbnails(std::string xmp) {
  // "xap" is the older name of the same namespace.
  for (const std::string element : {"xmp:Thumbnails", "xap:Thumbnails"}) {
    const std::string closing = "</" + element + ">";
    const std::size_t start = xmp.find("<" + element);
    const std::size_t end = xmp.find(closing, start);
    if (end != std::string::npos) xmp.erase(start, end + closing.size() - start);
  }
  return xmp;
}

std::size_t big_endian(std::string_view bytes) {
  std::size_t value = 0;
  for (const char byte : bytes) value = (value << 8U) | static_cast<std::uint8_t>(byte);
  return value;
}

// Each of Photoshop's resources is "8BIM", a 2-byte id, a counted name, a 4-byte length and the data.
// Name and data are padded to an even size.
std::string without_photoshop_thumbnails(std::string resources) {
  const auto even = [](std::size_t size) { return size + (size % 2); };
  std::size_t start = resources.find("8BIM");
  while (start < resources.size() && resources.size() - start >= 12 && resources.compare(start, 4, "8BIM") == 0) {
    const std::string_view rest = std::string_view(resources).substr(start);
    const std::size_t id = big_endian(rest.substr(4, 2));
    const std::size_t length_at = 6 + even(1 + big_endian(rest.substr(6, 1)));
    if (length_at + 4 > rest.size()) break;
    const std::size_t size = length_at + 4 + even(big_endian(rest.substr(length_at, 4)));
    if (id == 0x0409 || id == 0x040C) {
      resources.erase(start, size);
    } else {
      start += size;
    }
  }
  return resources;
}

void rewrite(vips::VImage& image, const char* field, std::string (*change)(std::string)) {
  if (image.get_typeof(field) != VIPS_TYPE_BLOB) return;
  std::size_t length = 0;
  const auto* bytes = static_cast<const char*>(image.get_blob(field, &length));
  const std::string changed = change({bytes, length});
  image.remove(field);
  if (!changed.empty()) vips_image_set_blob_copy(image.get_image(), field, changed.data(), changed.size());
}

}  // namespace

vips::VImage without_thumbnails(const vips::VImage& image) {
  vips::VImage copy = image.copy();
  copy.remove("jpeg-thumbnail-data");
  rewrite(copy, VIPS_META_XMP_NAME, without_xmp_thumbnails);
  rewrite(copy, VIPS_META_IPTC_NAME, without_photoshop_thumbnails);  // A JPEG keeps Photoshop's resources here.
  rewrite(copy, VIPS_META_PHOTOSHOP_NAME, without_photoshop_thumbnails);
  return copy;
}

}  // namespace refpaint
