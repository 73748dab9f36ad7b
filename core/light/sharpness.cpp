#include "core/light/sharpness.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace refpaint {

cv::Mat3f match_sharpness(const View& photo, const View& reference, const cv::Mat1f& weight) {
  cv::Mat1b clear_of_edges;
  cv::erode(photo.known & reference.known, clear_of_edges, cv::Mat1b::ones(7, 7));
  const cv::Mat1f counted = weight.mul(as_weight(clear_of_edges));
  // About what rounding to 8 bits leaves, so that two flat pictures count as equal.
  const double noise = (0.0005 * cv::sum(counted)[0]) + 1e-9;
  constexpr double fine = 1.3;  // The scale of the detail that is compared, in pixels.
  const auto detail = [&](const cv::Mat1f& gray) { return cv::abs(gray - blurred(gray, fine)).dot(counted) + noise; };
  const double wanted = detail(photo.gray());
  const cv::Mat1f gray = reference.gray();
  const double shortfall = wanted / detail(gray);

  if (shortfall > 1) {
    // Only part of the way, since sharpening also raises what does not match.
    const double gain = std::pow(std::min(shortfall, 2.0), 0.7);
    return reference.color + ((gain - 1) * (reference.color - blurred(reference.color, fine)));
  }
  double sigma = 0;
  for (int halvings = 0; halvings < 5; ++halvings) {
    const double more = sigma + std::ldexp(1.6, -halvings);
    if (detail(blurred(gray, more)) >= wanted * 0.97) sigma = more;
  }
  return sigma > 0 ? cv::Mat3f(blurred(reference.color, sigma)) : reference.color;
}

}  // namespace refpaint
