#pragma once

#include "core/imaging/view.h"

namespace refpaint {

// The aligned reference, softened or sharpened until its grain and fine detail are as strong as the
// photo's where `weight` looks. That may be a reduced picture.
cv::Mat3f match_sharpness(const View& photo, const View& reference, const cv::Mat1f& weight);

}  // namespace refpaint
