#pragma once

#include "core/imaging/view.h"

namespace refpaint {

// Step 6 of the method. Rebuilds the pixels in `wanted` from patches of the guide's known part, at its
// full resolution, coarse to fine (Wexler et al. 2007). There the guide is a blurry fill, whose broad
// shapes and colours the result keeps.
void synthesize(View& guide, const cv::Mat1b& wanted);

}  // namespace refpaint
