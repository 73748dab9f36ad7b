#pragma once

#include <vector>

#include "core/imaging/view.h"

namespace refpaint {

// For each pixel, the index of the aligned view that shows it best. The views come best first, and what only one of
// three or more shows is left out. The seams run where the views agree (Agarwala et al. 2004).
cv::Mat1b choose_sources(const View& photo, const std::vector<View>& views);

}  // namespace refpaint
