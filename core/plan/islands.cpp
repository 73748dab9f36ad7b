#include "core/plan/islands.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <opencv2/imgproc.hpp>

#include "core/imaging/view.h"

namespace refpaint {
namespace {

// Each island costs an alignment of its own, which is most of the work. Many small ones share it, by tiles.
std::vector<Island> gathered(std::vector<Island> islands, cv::Size photo_size) {
  constexpr int tile_side = 1100;
  if (islands.size() <= 8) return islands;
  const int columns = (photo_size.width + tile_side - 1) / tile_side;
  const int rows = (photo_size.height + tile_side - 1) / tile_side;
  std::map<int, Island> by_tile;
  for (const Island& island : islands) {
    const cv::Point centre = (island.bounds.tl() + island.bounds.br() - cv::Point(1, 1)) / 2;
    const int tile = (centre.y * rows / photo_size.height * columns) + (centre.x * columns / photo_size.width);
    Island& all = by_tile.try_emplace(tile, island).first->second;
    const cv::Rect bounds = all.bounds | island.bounds;
    all = {bounds, all.over(bounds) | island.over(bounds), all.window | island.window};
  }
  islands.clear();
  for (const auto& [tile, island] : by_tile) islands.push_back(island);
  return islands;
}

}  // namespace

cv::Mat1b Island::over(cv::Rect area) const {
  cv::Mat1b mask(area.size(), 0);
  pixels.copyTo(mask(bounds - area.tl()));
  return mask;
}

std::vector<Island> find_islands(const Selection& hole, cv::Size photo_size) {
  const int least_margin = std::max(40, std::max(photo_size.width, photo_size.height) / 25);
  const cv::Mat1b selected = hole.strength > 0;
  cv::Mat1i labels;
  cv::Mat1i boxes;
  cv::Mat centroids;
  const cv::Mat1b neighbourhoods = distance_to(selected) <= least_margin / 2.0;
  const int count = cv::connectedComponentsWithStats(neighbourhoods, labels, boxes, centroids);

  std::vector<Island> islands;
  for (int label = 1; label < count; ++label) {
    const cv::Rect box(boxes(label, cv::CC_STAT_LEFT), boxes(label, cv::CC_STAT_TOP), boxes(label, cv::CC_STAT_WIDTH),
                       boxes(label, cv::CC_STAT_HEIGHT));
    const cv::Mat1b pixels = (labels(box) == label) & selected(box);
    const cv::Rect tight = cv::boundingRect(pixels);
    const cv::Rect bounds = tight + box.tl() + hole.area.tl();
    const int margin = std::max(least_margin, cvRound(0.35 * std::sqrt(cv::countNonZero(pixels))));
    islands.push_back({bounds, pixels(tight), padded(bounds, margin) & cv::Rect({}, photo_size)});
  }
  return gathered(std::move(islands), photo_size);
}

}  // namespace refpaint
