#pragma once

#include "core/fill.h"

namespace refpaint {

// One island's window, filled.
struct Patch {
  View picture;
  View aligned;
  cv::Mat1b synthesized;
  IslandReport report;
};

// Steps 5 and 6 of the method. `photo` is the island's window, and `network` may be null.
Patch make_patch(const View& photo, const Island& island, const std::optional<Estimate>& estimate,
                 const NetworkLoader* network, const std::function<void(Stage)>& begin);

// The paper's use of the network, in their place.
Patch make_patch_by_network(const Picture& holed_photo, const Island& island, const std::vector<Reference>& references,
                            Network& network);

}  // namespace refpaint
