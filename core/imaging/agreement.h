#pragma once

#include "core/imaging/view.h"

namespace refpaint {

// How alike two aligned views are around each pixel, whatever their light.
struct Agreement {
  Agreement(const Gray& first, const Gray& second);

  // The mean correlation under `weight`, in which flat places count little. Near 0 for unrelated views.
  [[nodiscard]] double score(const cv::Mat1f& weight) const;

  cv::Mat1f correlation;  // -1 to 1, and 1 where both are flat.
  cv::Mat1f texture;      // 0 where the first is flat or either is unknown, up to 1.
};

// For each pixel of `view`, how far its colour is from the nearest that `other` shows within `reach` pixels.
// A misplaced edge has none. It is large where nothing near is known.
cv::Mat1f novelty(const View& view, const View& other, int reach);

// A weight that falls with the distance from a hole: how much each pixel says about what is inside.
cv::Mat1f ring_around(const cv::Mat1b& hole);

// Brightness with the local mean and contrast taken out, so that it looks the same in any light.
cv::Mat1f local_contrast(const Gray& view, double sigma);

// The known part's spread of brightness, against which "flat" is judged.
float overall_contrast(const Gray& view);

}  // namespace refpaint
