#pragma once

#include "core/imaging/view.h"

namespace refpaint {

// What to add to an aligned reference so that it meets the photo at the hole's rim: their difference
// there, continued smoothly inward. Places where the two show different things have little say.
cv::Mat3f membrane(const View& photo, const View& reference);

}  // namespace refpaint
