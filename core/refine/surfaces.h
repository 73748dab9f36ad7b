#pragma once

#include "core/refine/cells.h"

namespace refpaint {

// Carries a flow from where it was measured to everywhere else. Each cell moves affinely, and is tied
// to its neighbours the more firmly the more alike they look, so that the flow may break at edges.
// The ties and the measurements are weighed against each other by robust least squares.
cv::Mat2f fit_surfaces(const Cells& cells, const cv::Mat2f& measured, const cv::Mat1f& confidence);

}  // namespace refpaint
