#pragma once

#include <opencv2/core.hpp>
#include <vector>

namespace refpaint {

// A few colours that stand for many, by k-means.
struct Palette {
  // Of a few thousand of the pixels in `region`. If it is empty, there are no centres.
  Palette(const cv::Mat3f& picture, const cv::Mat1b& region, int most);

  // From each pixel to the nearest centre.
  [[nodiscard]] cv::Mat1f distance(const cv::Mat3f& picture) const;

  std::vector<cv::Vec3f> centres;
  double spread = 0;  // The mean squared distance of those pixels.
};

}  // namespace refpaint
