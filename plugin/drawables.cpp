#include "plugin/drawables.h"

#include "core/error.h"
#include "core/imaging/tiles.h"
#include "core/pixel_format.h"
#include "core/size_limits.h"
#include "plugin/layer_stack.h"
#include "plugin/main_thread.h"

namespace refpaint {
namespace {

int type_for(const Babl* format) { return CV_8UC(babl_format_get_bytes_per_pixel(format)); }

// Only the copy needs GIMP, so that other threads can convert theirs meanwhile.
template <typename Image>
Image read_pixels(const Buffer& buffer, cv::Rect area, const Babl* format) {
  const Babl* stored = gegl_buffer_get_format(buffer.get());
  const cv::Mat bytes(area.size(), type_for(stored));
  const GeglRectangle rectangle{area.x, area.y, area.width, area.height};
  with_gimp(
      [&] { gegl_buffer_get(buffer.get(), &rectangle, 1, stored, bytes.data, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE); });
  return converted(bytes, stored, format, Image().type());
}

cv::Mat1f read_coverage(const Buffer& buffer, cv::Rect area) {
  return read_pixels<cv::Mat1f>(buffer, area, babl_format("Y float"));
}

}  // namespace

void start_gegl() {
  g_setenv("GEGL_PATH", "", TRUE);  // Buffers need none of its operations, which take a while to load.
  gegl_init(nullptr, nullptr);
  // GIMP keeps the pixels. With its own limit, this would keep a second copy of every layer that is read.
  g_object_set(gegl_config(), "tile-cache-size", guint64{128} << 20U, nullptr);
}

cv::Rect bounds_of(GimpDrawable* drawable) {
  cv::Rect bounds(0, 0, gimp_drawable_get_width(drawable), gimp_drawable_get_height(drawable));
  gimp_drawable_get_offsets(drawable, &bounds.x, &bounds.y);
  return bounds;
}

const Babl* working_format_for(GimpLayer* target) {
  return working_format(babl_format_get_space(gimp_drawable_get_format(GIMP_DRAWABLE(target))));
}

LayerPicture::LayerPicture(GimpLayer* layer, const Babl* format)
    : bounds_(bounds_of(GIMP_DRAWABLE(layer))),
      format_(format),
      pixels_(gimp_drawable_get_buffer(GIMP_DRAWABLE(layer))) {
  check_picture_size(bounds_.size(), name_of(layer));
  GimpLayerMask* mask = gimp_layer_get_mask(layer);
  if (mask != nullptr && gimp_layer_get_apply_mask(layer)) mask_.reset(gimp_drawable_get_buffer(GIMP_DRAWABLE(mask)));
}

cv::Mat4f LayerPicture::read(cv::Rect area) const {
  auto pixels = read_pixels<cv::Mat4f>(pixels_, area, format_);
  if (mask_) {
    const cv::Mat1f mask = read_coverage(mask_, area);
    for (int i = 0; i < area.area(); ++i) pixels(i)[3] *= mask(i);
  }
  return pixels;
}

void require_selection(GimpImage* image) {
  if (gimp_selection_is_empty(image)) throw Error("Nothing is selected: select the part of the photo to fill first.");
}

Selection read_selection(GimpImage* image, cv::Point offset) {
  require_selection(image);
  gboolean is_any = FALSE;
  cv::Point start;
  cv::Point end;
  gimp_selection_bounds(image, &is_any, &start.x, &start.y, &end.x, &end.y);
  const cv::Rect area(start, end);
  check_selection_size(area.size());
  return {area - offset,
          read_coverage(Buffer(gimp_drawable_get_buffer(GIMP_DRAWABLE(gimp_image_get_selection(image)))), area)};
}

void write_pixels(GimpDrawable* drawable, const cv::Mat& pixels, const Babl* format) {
  const Buffer buffer(gimp_drawable_get_buffer(drawable));
  const Babl* stored = gegl_buffer_get_format(buffer.get());
  for_each_tile({{}, pixels.size()}, [&](cv::Rect tile) {
    if (!cv::hasNonZero(pixels(tile).reshape(1))) return;
    const cv::Mat bytes = converted(pixels(tile), format, stored, type_for(stored));
    const GeglRectangle rectangle{tile.x, tile.y, tile.width, tile.height};
    with_gimp([&] { gegl_buffer_set(buffer.get(), &rectangle, 0, stored, bytes.data, GEGL_AUTO_ROWSTRIDE); });
  });
}

}  // namespace refpaint
