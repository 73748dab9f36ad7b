#pragma once

#include <functional>
#include <opencv2/core.hpp>

namespace refpaint {

// What two neighbours cost together, by which of them are set. The two mixed cases must not be the cheaper two.
struct PairCosts {
  float neither = 0;
  float first_only = 0;
  float second_only = 0;
  float both = 0;
};

// The cheapest mask (Boykov and Kolmogorov 2004). `cost` is that of setting each pixel, and may be negative.
cv::Mat1b cheapest_mask(const cv::Mat1f& cost, const std::function<PairCosts(cv::Point, cv::Point)>& pair_costs);

}  // namespace refpaint
