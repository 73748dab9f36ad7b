#pragma once

#include <opencv2/core.hpp>

namespace refpaint {

// OpenCV's robust fits mostly return no model for degenerate points, but on some they fail an assertion.
cv::Mat unless_degenerate(const auto& fit) try { return fit(); } catch (const cv::Exception& failure) {
  if (failure.code != cv::Error::StsAssert) throw;
  return {};
}

}  // namespace refpaint
