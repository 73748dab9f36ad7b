#include "core/light/membrane.h"

#include <opencv2/imgproc.hpp>

#include "core/imaging/agreement.h"
#include "core/imaging/palette.h"
#include "core/imaging/smooth_fill.h"

namespace refpaint {
namespace {

// Sun and shade change a wall, a lawn and the sky each in its own way. This continues the difference
// apart for each of a few colours, so that it stops where the reference shows an edge.
cv::Mat3f difference_by_color(const cv::Mat3f& reference, const cv::Mat3f& difference, const cv::Mat1f& confidence) {
  const cv::Size small = Frame::within({{}, reference.size()}, 15'000).size;
  const cv::Mat3f colors = resized(reference, small);
  const cv::Mat1f weight = resized(confidence, small);
  const cv::Mat3f seen = weighted(resized(weighted(difference, confidence), small), 1 / cv::max(weight, 1e-4));

  const Palette palette(colors, cv::Mat1b(small, 255), 6);
  const cv::Mat3f softened = blurred(reference, 1);
  cv::Mat3f sum(reference.size(), cv::Vec3f());
  cv::Mat1f total(reference.size(), 1e-30F);
  for (const cv::Vec3f& centre : palette.centres) {
    const auto membership = [&](const cv::Mat3f& picture) -> cv::Mat1f {
      const cv::Mat1f away = (squared_length(picture - cv::Scalar(centre)) / ((3 * palette.spread) + 1e-4)) + 1;
      return 1 / away.mul(away).mul(away);
    };
    // Other colours have a little say, for those that only the hole has.
    const cv::Mat3f own = smooth_fill(seen, weight.mul(membership(colors) + 0.01) * 0.3);
    const cv::Mat1f share = membership(softened);
    sum += weighted(resized(own, reference.size()), share);
    total += share;
  }
  return weighted(sum, 1 / total);
}

}  // namespace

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
    const double usual = (25 * median(deviation, both)) + 0.005;
    cv::exp(deviation / -usual, confidence);
    confidence = cv::max(confidence, same_texture).mul(as_weight(both));
  }
  // Only the rim counts. Away from it the reference stays itself, for a user who paints on the layer's mask.
  const cv::Mat1f distance = distance_to(~photo.known);
  const cv::Mat1f nearness = clamped(1.5 - (distance / 8));
  const cv::Mat3f by_color = weighted(difference_by_color(reference.color, difference, confidence), nearness);
  difference -= by_color;
  confidence.setTo(0, distance > 3.0);
  const cv::Mat1b far = distance > 20;
  general.copyTo(difference, far);
  return by_color + smooth_fill(difference, confidence.setTo(1, far));
}

}  // namespace refpaint
