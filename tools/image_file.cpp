#include "tools/image_file.h"

#include <format>
#include <opencv2/imgproc.hpp>
#include <set>

#include "core/error.h"
#include "core/imaging/tiles.h"
#include "core/pixel_format.h"
#include "core/size_limits.h"
#include "tools/thumbnails.h"

namespace refpaint {
namespace {

using vips::VImage;

// The first line of what libvips has to say.
std::string take_vips_error() {
  const std::string text = vips_error_buffer();
  vips_error_clear();
  return text.substr(0, text.find('\n'));
}

VImage load(const std::filesystem::path& path, std::string_view role) {
  if (!std::filesystem::is_regular_file(path)) {
    throw Error("There is no file '{0}' for {1}: check its path.", path.string(), role);
  }
  try {
    // Through a source, since libvips would take brackets in a file's name for options.
    VImage image =
        VImage::new_from_source(vips::VSource::new_from_file(path.c_str()), "",
                                VImage::option()->set("fail_on", VIPS_FAIL_ON_TRUNCATED)->set("memory", true));
    check_picture_size({image.width(), image.height()}, path);
    image = image.autorot();
    const VipsInterpretation model = image.interpretation();
    if (model == VIPS_INTERPRETATION_CMYK) image = image.icc_transform("srgb");
    if (model == VIPS_INTERPRETATION_LAB || model == VIPS_INTERPRETATION_LABQ || model == VIPS_INTERPRETATION_LABS) {
      image = image.colourspace(VIPS_INTERPRETATION_sRGB);
    }
    if (image.bands() > 4) image = image.extract_band(0, VImage::option()->set("n", 4));
    return image.copy_memory();
  } catch (const vips::VError&) {
    throw Error("The file '{0}' for {1} cannot be read ({2}): save it again as PNG, JPEG or TIFF.", path.string(), role,
                take_vips_error());
  }
}

struct Depth {
  VipsBandFormat vips;
  int opencv;
  const char* babl;
};

Depth depth_of(const VImage& image, const std::filesystem::path& path) {
  for (const Depth depth : {Depth{VIPS_FORMAT_UCHAR, CV_8U, "u8"}, Depth{VIPS_FORMAT_USHORT, CV_16U, "u16"},
                            Depth{VIPS_FORMAT_UINT, CV_32S, "u32"}, Depth{VIPS_FORMAT_FLOAT, CV_32F, "float"},
                            Depth{VIPS_FORMAT_DOUBLE, CV_64F, "double"}}) {
    if (depth.vips == image.format()) return depth;
  }
  throw Error("'{0}' has signed or complex samples: save it with unsigned or floating-point ones.", path.string());
}

const Babl* profile_space(const VImage& image) {
  if (image.get_typeof(VIPS_META_ICC_NAME) == 0) return nullptr;
  std::size_t length = 0;
  const auto* profile = static_cast<const char*>(image.get_blob(VIPS_META_ICC_NAME, &length));
  const char* problem = nullptr;
  const Babl* space =
      babl_space_from_icc(profile, static_cast<int>(length), BABL_ICC_INTENT_RELATIVE_COLORIMETRIC, &problem);
  return space != nullptr && babl_space_is_cmyk(space) == 0 ? space : nullptr;
}

const Babl* format_of(const VImage& image, const char* depth) {
  const Babl* space = profile_space(image);
  // As in GIMP, floating point without a profile is linear.
  const bool linear = space == nullptr && vips_band_format_isfloat(image.format()) != 0;
  const char* gray = linear ? "Y" : "Y'";
  const char* color = linear ? "RGB" : "R'G'B'";
  const std::string encoding =
      std::format("{}{} {}", image.bands() < 3 ? gray : color, image.bands() % 2 == 0 ? "A" : "", depth);
  return babl_format_with_space(encoding.c_str(), space);
}

VImage sharing_pixels(const cv::Mat& pixels, VipsBandFormat format) {
  return VImage::new_from_memory(pixels.data, pixels.total() * pixels.elemSize(), pixels.cols, pixels.rows,
                                 pixels.channels(), format);
}

std::string lowercase_extension(const std::filesystem::path& path) {
  std::string extension = path.extension();
  for (char& letter : extension) letter = g_ascii_tolower(letter);
  return extension;
}

std::string save_options(const std::string& extension, int quality) {
  // Higher levels take several times as long, for a few percent.
  if (extension == ".png") return "[compression=1,filter=up]";
  if (extension.starts_with(".tif")) return "[compression=deflate,level=1]";
  const std::set<std::string> lossy = {".jpg", ".jpeg", ".jpe", ".jfif", ".webp", ".heic", ".heif", ".avif", ".jxl"};
  return lossy.contains(extension) ? std::format("[Q={}]", quality) : "";
}

}  // namespace

void start_image_libraries() {
  set_up_process();
  if (VIPS_INIT("refpaint") != 0) throw std::runtime_error(take_vips_error());
  // `composite` changes pixels in place, which the cache would not notice.
  vips_cache_set_max(0);
  // Its warnings say in its own terms what the error that follows says in the user's.
  g_log_set_handler("VIPS", G_LOG_LEVEL_WARNING, [](const char*, GLogLevelFlags, const char*, gpointer) {}, nullptr);
  babl_init();
}

ImageFile::ImageFile(const std::filesystem::path& path, std::string_view role, const Babl* space)
    : image_(load(path, role)),
      pixels_(image_.height(), image_.width(), CV_MAKETYPE(depth_of(image_, path).opencv, image_.bands()),
              image_.get_image()->data),
      format_(format_of(image_, depth_of(image_, path).babl)),
      working_format_(working_format(space != nullptr ? space : this->space())) {}

cv::Mat4f ImageFile::read(cv::Rect area) const { return converted(pixels_(area), format_, working_format_); }

Selection ImageFile::as_selection() const {
  // A mask's values are coverage, not light, so its profile does not apply.
  const int depth = pixels_.depth();
  const double white = depth >= CV_32F ? 1 : vips_image_get_format_max(image_.format());
  const VImage colors = image_.extract_band(0, VImage::option()->set("n", image_.bands() < 3 ? 1 : 3));
  VImage strength = colors.cast(VIPS_FORMAT_FLOAT).bandmean() / white;
  if (image_.bands() % 2 == 0) {
    const VImage alpha = image_[image_.bands() - 1] / white;
    const auto shows = [&](const VImage& pixels) { return (pixels & (alpha > 0.5)).max() > 0; };
    const bool is_paint = alpha.min() < 0.5 && !(shows(strength < 0.5) && shows(strength >= 0.5));
    strength = is_paint ? alpha : strength * alpha;
  }
  const bool is_jpeg = std::string_view(image_.get_string(VIPS_META_LOADER)).starts_with("jpeg");
  const double speckle = is_jpeg ? 0.2 : 0;  // What compression leaves beside an edge.
  cv::Mat1b selected(size());
  (strength > speckle).write(sharing_pixels(selected, VIPS_FORMAT_UCHAR));
  const cv::Rect area = cv::boundingRect(selected);
  if (area.empty()) return {};
  cv::Mat1f values(area.size());
  strength = (strength.crop(area.x, area.y, area.width, area.height) - speckle) / (1 - (2 * speckle));
  strength.cast(VIPS_FORMAT_FLOAT).write(sharing_pixels(values, VIPS_FORMAT_FLOAT));
  cv::patchNaNs(values);
  for_each_tile({{}, area.size()}, [&](cv::Rect tile) { clamped(values(tile)).copyTo(values(tile)); });
  return {area, values};
}

void ImageFile::composite(const Fill& fill) {
  const Babl* linear = babl_format_with_space("RaGaBaA float", space());
  for_each_tile({{}, fill.layer.size()}, [&](cv::Rect tile) {
    const cv::Rect selected = cv::boundingRect(fill.mask.strength(tile) > 0) + tile.tl();
    if (selected.empty()) return;
    const cv::Mat1f mask = fill.mask.strength(selected).clone();
    const cv::Mat target = pixels_(selected + fill.mask.area.tl());
    // A layer is stored at the photo's depth, and so is clipped before it is blended.
    const cv::Mat4f above =
        converted(converted(fill.layer(selected), working_format_, format_, pixels_.type()), format_, linear);
    cv::Mat4f below = converted(target, format_, linear);
    for (int i = 0; i < selected.area(); ++i) {
      below(i) = mask(i) < 1 ? (mask(i) * above(i)) + ((1 - mask(i)) * below(i)) : above(i);
    }
    converted(below, linear, format_, pixels_.type()).copyTo(target, mask > 0);
  });
}

void ImageFile::save(const std::filesystem::path& path) const {
  constexpr int quality = 97;
  write_picture(path, without_thumbnails(image_), quality);
}

void check_picture_destination(const std::filesystem::path& path) {
  const std::string extension = lowercase_extension(path);
  if (vips_foreign_find_save_target(extension.c_str()) == nullptr) {
    throw Error("The name '{0}' names no picture format: end it in .png, .jpg or .tif.", path.string());
  }
  if (!std::filesystem::is_directory(std::filesystem::absolute(path).parent_path())) {
    throw Error("The folder of '{0}' does not exist: create it first.", path.string());
  }
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
  g_autoptr(GError) error = nullptr;
  const std::filesystem::path real = std::filesystem::weakly_canonical(path);  // A link stays a link.
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size goes with it.
  if (g_file_set_contents(real.c_str(), bytes.data(), std::ssize(bytes), &error) == FALSE) {
    throw Error("'{0}' cannot be written ({1}): choose another place.", path.string(), error->message);
  }
}

void write_picture(const std::filesystem::path& path, const VImage& image, int lossy_quality) {
  check_picture_destination(path);
  const std::string extension = lowercase_extension(path);
  g_autofree void* bytes = nullptr;
  std::size_t length = 0;
  try {
    image.write_to_buffer((extension + save_options(extension, lossy_quality)).c_str(), &bytes, &length);
  } catch (const vips::VError&) {
    throw Error("'{0}' cannot be written ({1}): choose PNG or TIFF.", path.string(), take_vips_error());
  }
  write_file(path, {static_cast<const char*>(bytes), length});
}

void write_picture(const std::filesystem::path& path, const cv::Mat& bytes, int lossy_quality) {
  write_picture(path, sharing_pixels(bytes, VIPS_FORMAT_UCHAR), lossy_quality);
}

}  // namespace refpaint
