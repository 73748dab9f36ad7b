#pragma once

#include "core/aligner.h"
#include "core/plan/hole.h"

namespace refpaint {

// The hole, with what touches it and differs between the photo and the aligned references: its shadow, its
// reflection, and what the selection missed.
Selection with_shadows(const HoledPhoto& photo, const Aligner& aligner);

}  // namespace refpaint
