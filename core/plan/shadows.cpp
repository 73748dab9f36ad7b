#include "core/plan/shadows.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace refpaint {
namespace {

// Water and leaves differ everywhere, so growth has to stop somewhere.
int reach(const Island& island) { return std::max({island.bounds.width, island.bounds.height, 16}); }

}  // namespace

Island with_room_for_shadow(Island island, cv::Size photo_size) {
  island.window |= padded(island.bounds, reach(island) * 5 / 4) & cv::Rect({}, photo_size);
  return island;
}

Selection find_shadow(const Island& island, const View& photo, const View& reference) {
  const cv::Mat1b hole = island.over(island.window);
  const cv::Mat1b both = photo.known & reference.known;
  const double sigma = std::max(1.0, reach(island) / 120.0);
  const cv::Mat3f change = blurred(weighted(photo.color - reference.color, as_weight(both)), sigma);
  cv::Mat1f difference;
  cv::transform(cv::abs(change), difference, cv::Matx13f::all(1.0F / 3));
  const double usual = cv::mean(cv::min(difference, 0.1), both)[0];

  const cv::Mat1f distance = distance_to(hole);
  // The band bridges the gap that the blur leaves between the hole and what differs.
  const cv::Mat1b band = distance <= 2 * sigma;
  const cv::Mat1b differs = (difference > std::max(0.025, 3 * usual)) & (distance < reach(island));
  const cv::Mat1b shadow = differs & touching(differs | band, hole);
  // A soft shadow fades out beyond what can be told from noise.
  return {island.window, as_weight((distance_to(shadow) <= 3 * sigma) & both)};
}

}  // namespace refpaint
