#pragma once

#include "core/refine/measurement.h"

namespace refpaint {

// In a still scene, each point can only move along its epipolar line. This fits those lines to the
// measurement, and takes confidence from what strays: chance matches, and things that moved.
void doubt_strays(Measurement& measurement);

}  // namespace refpaint
