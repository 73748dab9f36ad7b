#pragma once

#include <opencv2/core.hpp>

namespace refpaint {

// The picture without its texture, by relative total variation (Xu, Yan, Xia and Jia 2012), as RGTSI sets it.
cv::Mat3f structure_of(const cv::Mat3f& picture);

}  // namespace refpaint
