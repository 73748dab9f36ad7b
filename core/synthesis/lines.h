#pragma once

#include "core/imaging/view.h"

namespace refpaint {

// Draws the straight edges that enter the guide's wanted part (a horizon, a post, a door frame)
// through to the other side. `depth` is how far the wanted pixels lie from known ones, at most.
void continue_lines(View& guide, const cv::Mat1b& wanted, double depth);

}  // namespace refpaint
