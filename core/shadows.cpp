#include "core/shadows.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "core/imaging/tiles.h"

namespace refpaint {
namespace {

// Water and leaves differ everywhere, so growth has to stop somewhere.
int reach_of(const Island& island) { return std::max({island.bounds.width, island.bounds.height, 16}); }

cv::Rect room_for_shadow(const Island& island, cv::Size photo_size) {
  return island.window | (padded(island.bounds, reach_of(island) * 5 / 4) & cv::Rect({}, photo_size));
}

cv::Mat1b find_shadow(const View& photo, const View& reference, const cv::Mat1b& hole, double reach) {
  const cv::Mat1b both = photo.known & reference.known;
  const double sigma = std::max(1.0, reach / 120);
  const cv::Mat3f change = blurred(weighted(photo.color - reference.color, as_weight(both)), sigma);
  cv::Mat1f difference;
  cv::transform(cv::abs(change), difference, cv::Matx13f::all(1.0F / 3));
  const double usual = cv::mean(cv::min(difference, 0.1), both)[0];

  const cv::Mat1f distance = distance_to(hole);
  // The band bridges the gap that the blur leaves between the hole and what differs.
  const cv::Mat1b band = distance <= 2 * sigma;
  const cv::Mat1b differs = (difference > std::max(0.025, 3 * usual)) & (distance < reach);
  const cv::Mat1b shadow = differs & touching(differs | band, hole);
  // A soft shadow fades out beyond what can be told from noise.
  return (distance_to(shadow) <= 3 * sigma) & (both | hole);
}

// `window` is the estimate's. A large island is looked at from further away.
Selection shadow_of(const Island& island, const Picture& photo, const Estimate& estimate, cv::Rect window) {
  const Frame whole = Frame::scaled(window, std::min(1.0, 240.0 / reach_of(island)));
  const cv::Rect room = room_for_shadow(island, photo.size());
  const cv::Rect part = stretched(room - window.tl(), window.size(), whole.size);
  const Frame frame{stretched(part, whole.size, window.size()) + window.tl(), part.size()};
  const cv::Mat1b hole = resized(island.over(frame.area), frame.size) > 0;
  const cv::Mat1b shadow =
      find_shadow(read_view(photo, frame), estimate.picture(whole.size, part), hole, reach_of(island) * whole.scale());
  const cv::Rect found = stretched(cv::boundingRect(shadow), frame.size, frame.area.size());
  if (found.empty()) return {};
  return {found + frame.area.tl(), as_weight(enlarged_part(shadow, frame.area.size(), found) > 127)};
}

}  // namespace

Selection with_shadows(const HoledPhoto& photo, const Aligner& aligner) {
  std::vector<Selection> parts = {photo.hole()};
  for (auto [whole, islands] : find_sites(photo.hole(), photo.size())) {
    for (const Island& island : islands) whole.window |= room_for_shadow(island, photo.size());
    const auto estimate = aligner.estimate({photo, whole}, whole, Light::curves);
    if (!estimate) continue;
    for (const Island& island : islands) parts.push_back(shadow_of(island, photo, *estimate, whole.window));
  }
  return united(parts);
}

}  // namespace refpaint
