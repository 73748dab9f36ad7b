#pragma once

#include "core/guide/correction.h"
#include "core/report.h"

namespace refpaint {

// One island's window, filled.
struct Patch {
  cv::Rect window;
  View picture;
  View aligned;
  cv::Mat1b synthesized;
  IslandReport report;
};

// A patch for each island: the estimate and its correction at full size, and then step 6 of the method.
// `correct` runs once, on the caller's thread.
std::vector<Patch> make_patches(const Site& site, const Window& window, const std::optional<Estimate>& estimate,
                                const std::function<Correction()>& correct);

// The paper's use of the network, in their place. It takes the first reference, if there is one.
std::vector<Patch> make_patches_by_network(const Site& site, const Picture& holed_photo,
                                           const std::vector<Reference>& references, Network& network);

}  // namespace refpaint
