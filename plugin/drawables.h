#pragma once

#include <libgimp/gimp.h>

#include "core/picture.h"
#include "plugin/owned.h"

namespace refpaint {

// A drawable's pixels. What is written reaches GIMP when the buffer is released.
using Buffer = Owned<GeglBuffer>;

void start_gegl();

// Where the drawable lies on its image's canvas.
cv::Rect bounds_of(GimpDrawable* drawable);

// The format in which the core sees pictures, when it fills this layer.
const Babl* working_format_for(GimpLayer* target);

// A layer, with its mask taken into its alpha. It may be read from any thread; see main_thread.h.
class LayerPicture : public Picture {
 public:
  LayerPicture(GimpLayer* layer, const Babl* format);
  [[nodiscard]] cv::Size size() const override { return bounds_.size(); }
  [[nodiscard]] cv::Mat4f read(cv::Rect area) const override;
  [[nodiscard]] cv::Point offset() const { return bounds_.tl(); }
  [[nodiscard]] const Babl* format() const { return format_; }

 private:
  cv::Rect bounds_;
  const Babl* format_;
  Buffer pixels_;
  Buffer mask_;
};

void require_selection(GimpImage* image);

// The image's selection, for a photo whose top left corner lies at `offset` on the canvas.
Selection read_selection(GimpImage* image, cv::Point offset);

// The drawable is new, and so holds zeros.
void write_pixels(GimpDrawable* drawable, const cv::Mat& pixels, const Babl* format);

}  // namespace refpaint
