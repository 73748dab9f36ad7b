#pragma once

#include "core/guide/correction.h"
#include "core/report.h"

namespace refpaint {

// One island's window, filled.
struct Patch {
  View picture;
  View aligned;
  cv::Mat1b synthesized;
  IslandReport report;
};

// Step 6 of the method, after the others have been applied at full size. `island` lies in `window`.
Patch make_patch(const Window& window, const Island& island, const std::optional<Estimate>& estimate,
                 const Correction& correction);

// The paper's use of the network, in their place: `painted` is what it has made of the island's window.
Patch make_patch_by_network(const Picture& holed_photo, const Island& island, const cv::Mat3f& painted);

}  // namespace refpaint
