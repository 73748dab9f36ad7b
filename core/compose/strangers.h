#pragma once

#include "core/imaging/view.h"

namespace refpaint {

// People and things that only the aligned reference shows. They are seen where they reach out of the hole, and
// followed from there into it. The views have the same light, and the result has their size.
cv::Mat1b find_strangers(const View& photo, const View& reference, const cv::Mat1b& hole);

// The reverse: what stands at the rim in the photo only, such as a neighbour of the one who is removed.
cv::Mat1b find_bystanders(const View& photo, const View& reference, const cv::Mat1b& hole);

}  // namespace refpaint
