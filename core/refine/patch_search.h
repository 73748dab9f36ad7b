#pragma once

#include "core/imaging/view.h"

namespace refpaint {

// A flow from the reference to the photo, and how far each of its values can be believed, from 0 to 1.
struct Measurement {
  cv::Mat2f flow;
  cv::Mat1f confidence;
};

// Finds, in whole pixels and however far they moved, the patches that the two views share. It compares
// known pixels only, and believes a match only if the search from the other side comes back to it.
// After Hu, Song and Li's coarse-to-fine PatchMatch (2016).
Measurement search_patches(const View& reference, const View& photo);

}  // namespace refpaint
