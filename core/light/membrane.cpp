#include "core/light/membrane.h"

#include <opencv2/imgproc.hpp>

#include "core/imaging/agreement.h"
#include "core/imaging/smooth_fill.h"

namespace refpaint {

cv::Mat3f membrane(const View& photo, const View& reference) {
  const cv::Mat1b both = photo.known & reference.known;
  cv::Mat3f difference = photo.color - reference.color;
  // Where the same texture shows in both, any difference is light.
  const Agreement agreement(photo, reference);
  cv::Mat1f same_texture;
  cv::pow(blurred(cv::max(agreement.correlation, 0).mul(agreement.texture), 3), 3, same_texture);

  // Elsewhere, a difference far from the general one is a misplaced edge or a passer-by.
  cv::Mat3f general(photo.size(), cv::Vec3f());
  cv::Mat1f confidence;
  for (int round = 0; round < 2; ++round) {
    if (round > 0) general = smooth_fill(difference, confidence * 0.005);  // Weak weights smooth widely.
    const cv::Mat1f deviation = squared_length(difference - general);
    const double usual = (25 * median(deviation, both)) + 0.01;
    cv::exp(deviation / -usual, confidence);
    confidence = cv::max(confidence, same_texture).mul(as_weight(both));
  }
  // Only the rim counts. Away from it the reference stays itself, for a user who paints on the layer's mask.
  const cv::Mat1f distance = distance_to(~photo.known);
  confidence.setTo(0, distance > 3.0);
  const cv::Mat1b far = distance > 20;
  general.copyTo(difference, far);
  return smooth_fill(difference, confidence.setTo(1, far));
}

}  // namespace refpaint
