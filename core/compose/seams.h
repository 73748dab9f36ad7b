#pragma once

#include <vector>

#include "core/imaging/view.h"

namespace refpaint {

struct Joined {
  View picture;
  cv::Mat1b source;  // For each pixel, the index of the view that it comes from.
};

// One picture of several aligned views, the best first. Each part comes from the view that shows it best, and what
// only one of three or more shows is left out. The seams run where the views agree (Agarwala et al. 2004).
Joined join_views(const View& photo, const std::vector<View>& views);

}  // namespace refpaint
