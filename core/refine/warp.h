#pragma once

#include "core/imaging/view.h"

namespace refpaint {

// The part of a reference that a window of the photo needs, read once at the scale that suits it.
class ReferencePart {
 public:
  // `frame` is in the photo. The part reaches a little further, for what flow may add.
  ReferencePart(const Picture& reference, const cv::Matx33d& reference_from_photo, const Frame& frame);

  // The reference as the frame would show it. Pixel p is taken from where the homography sends
  // p + flow(p); an empty flow is zero.
  [[nodiscard]] View warp(const cv::Mat2f& flow = {}) const;

 private:
  View part_;
  cv::Matx33d part_from_frame_;
  cv::Size frame_size_;
};

// Pixel p of the result is the image's at p + flow(p), by cubic interpolation.
cv::Mat displaced(const cv::Mat& image, const cv::Mat2f& flow);
View displaced(const View& view, const cv::Mat2f& flow);

// The same motion for a picture of another size.
cv::Mat2f resized_flow(const cv::Mat2f& flow, cv::Size size);

}  // namespace refpaint
