#pragma once

#include <functional>

#include "core/imaging/view.h"

namespace refpaint {

// Takes a picture `share` of the way to a blurred copy. Below 0, that sharpens.
struct Softening {
  static constexpr int reach = 8;  // In pixels, at most.

  // `scale` is that at which `colors` shows the picture.
  [[nodiscard]] cv::Mat3f operator()(const cv::Mat3f& colors, double scale) const;

  double sigma = 0;
  double share = 0;
};

// Gives any part of a window at full size.
using Parts = std::function<View(cv::Rect)>;

// What makes the aligned reference's grain and fine detail as strong as the photo's, where `weight` looks. That is a
// reduced picture of the window.
Softening match_sharpness(cv::Size window, const Parts& photo, const Parts& reference, const cv::Mat1f& weight);

}  // namespace refpaint
