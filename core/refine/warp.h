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
  // The same for the frame's area at its own size, for which it reads the reference again.
  [[nodiscard]] View warp_at_full_size(const cv::Mat2f& flow) const;

 private:
  // The part of the reference that `needed` covers, reduced to suit a view of the photo at this scale.
  [[nodiscard]] Frame source_frame(cv::Rect needed, double scale) const;

  const Picture* reference_;
  cv::Matx33d reference_from_photo_;
  Frame frame_;
  View part_;
  cv::Matx33d part_from_frame_;
};

// Pixel p of the result is the image's at p + flow(p), by cubic interpolation.
cv::Mat displaced(const cv::Mat& image, const cv::Mat2f& flow);
View displaced(const View& view, const cv::Mat2f& flow);

// The same motion, for this part of a larger picture.
cv::Mat2f enlarged_flow(const cv::Mat2f& flow, cv::Size size, cv::Rect part);

}  // namespace refpaint
