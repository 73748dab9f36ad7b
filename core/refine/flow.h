#pragma once

#include "core/refine/inversion.h"

namespace refpaint {

// Step 3 of the method: measures what a homography leaves over, and carries it into the hole.
// The work is done from the reference's side, since the reference shows the edges that cross the hole.
Alignment refine_alignment(const View& photo, const View& reference);

}  // namespace refpaint
