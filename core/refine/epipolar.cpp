#include "core/refine/epipolar.h"

#include <cmath>
#include <opencv2/calib3d.hpp>

#include "core/imaging/degenerate.h"

namespace refpaint {

void doubt_strays(Measurement& measurement) {
  constexpr double tolerance = 1.5;  // In pixels.
  const auto& [flow, confidence, across] = measurement;
  constexpr double wanted_matches = 800;
  const double chance = wanted_matches / std::max(cv::sum(confidence)[0], wanted_matches);
  cv::RNG random;
  std::vector<cv::Point2f> from;
  std::vector<cv::Point2f> to;
  for (int y = 0; y < flow.rows; ++y) {
    for (int x = 0; x < flow.cols; ++x) {
      if (random.uniform(0.0, 1.0) >= chance * confidence(y, x)) continue;
      from.emplace_back(x, y);
      to.push_back(from.back() + cv::Point2f(flow(y, x)));
    }
  }
  if (from.size() < 50) return;
  const cv::Mat fitted =
      unless_degenerate([&] { return cv::findFundamentalMat(from, to, cv::USAC_MAGSAC, tolerance, 0.999, 500); });
  if (fitted.rows != 3) return;

  const cv::Matx33d fundamental = fitted;
  measurement.confidence.forEach([&](float& value, const int* at) {
    const cv::Vec3d line = fundamental * cv::Vec3d(at[1], at[0], 1);
    const cv::Vec2d move = measurement.flow(at[0], at[1]);
    const double miss = line.dot({at[1] + move[0], at[0] + move[1], 1}) / (std::hypot(line[0], line[1]) + 1e-12);
    value /= static_cast<float>(1 + std::pow(miss / tolerance, 4));
  });
}

}  // namespace refpaint
