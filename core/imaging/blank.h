#pragma once

#include <opencv2/core.hpp>

namespace refpaint {

// Zeros that take memory and time only where they are written to.
cv::Mat blank(cv::Size size, int type);

}  // namespace refpaint
