#pragma once

#include "core/imaging/view.h"

namespace refpaint {

// The reference as a window of the photo would show it. Pixel p is taken from where the homography sends p + flow(p).
struct Warp {
  // A part of the window, when that is seen at this size. It reads only what that needs, at the scale that suits it.
  [[nodiscard]] View operator()(cv::Size size, cv::Rect part) const;
  [[nodiscard]] View operator()(cv::Size size) const { return (*this)(size, {{}, size}); }

  const Picture* reference;
  cv::Matx33d reference_from_photo;
  cv::Rect window;
  cv::Mat2f flow;  // Over the window, at any size. Empty is zero.
};

// Pixel p of the result is the image's at p + flow(p), by cubic interpolation.
cv::Mat displaced(const cv::Mat& image, const cv::Mat2f& flow);
View displaced(const View& view, const cv::Mat2f& flow);
Gray displaced(const Gray& view, const cv::Mat2f& flow);

// The same motion, for this part of a larger picture.
cv::Mat2f enlarged_flow(const cv::Mat2f& flow, cv::Size size, cv::Rect part);

}  // namespace refpaint
