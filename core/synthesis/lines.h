#pragma once

#include "core/imaging/view.h"

namespace refpaint {

// The guide, with the straight edges that enter its wanted part (a horizon, a post, a door frame) drawn
// through to the other side. `depth` is how far the wanted pixels lie from known ones, at most.
cv::Mat3f continue_lines(const View& guide, const cv::Mat1b& wanted, double depth);

}  // namespace refpaint
