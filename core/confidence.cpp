#include "core/confidence.h"

#include <algorithm>
#include <cmath>

#include "core/imaging/agreement.h"

namespace refpaint {

Confidence::Confidence(const View& photo, const cv::Mat1b& hole, const View& estimate) {
  const cv::Size size = Frame::within({{}, photo.size()}, 100'000).size;
  const View around = resized(photo, size);
  const cv::Mat1f ring = ring_around(resized(hole, size) > 0).mul(as_weight(around.known));
  const auto error_of = [&](const cv::Mat3f& guess, const cv::Mat1f& weight) {
    const double total = cv::sum(weight)[0];
    return total > 0 ? squared_length(around.color - guess).dot(weight) / (3 * total) : 1;
  };
  made_up_error_ = error_of(blurred(around.color, std::sqrt(size.area()) / 16), ring);
  if (estimate.color.empty()) return;
  constexpr double growth_inward = 2;  // Flow is measured around the hole, and only inferred within.
  const View shown = resized(estimate, size);
  real_error_ = growth_inward * error_of(shown.color, ring.mul(as_weight(shown.known)));
}

double Confidence::with(double real_share) const {
  const double error = std::lerp(made_up_error_, real_error_, real_share);
  return std::clamp(((-10 * std::log10(error + 1e-9)) - 15) / 20, 0.0, 1.0);
}

}  // namespace refpaint
