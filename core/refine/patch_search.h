#pragma once

#include "core/imaging/view.h"
#include "core/refine/measurement.h"

namespace refpaint {

// Finds, in whole pixels and however far they moved, the patches that the two views share. It compares
// known pixels only, and believes a match only if the search from the other side comes back to it.
// After Hu, Song and Li's coarse-to-fine PatchMatch (2016).
Measurement search_patches(const View& reference, const View& photo);

}  // namespace refpaint
