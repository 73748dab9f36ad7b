#pragma once

#include <opencv2/core.hpp>

namespace refpaint {

// Continues a float image of up to four channels smoothly, much as a membrane would, in linear time.
// A pixel of weight 1 keeps its value, and one of weight 0 has no effect. With no weight at all, the result is 0.
cv::Mat smooth_fill(const cv::Mat& values, const cv::Mat1f& weight);

}  // namespace refpaint
