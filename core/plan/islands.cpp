#include "core/plan/islands.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <opencv2/imgproc.hpp>

#include "core/imaging/view.h"

namespace refpaint {
namespace {

constexpr int narrowest_margin = 40;

int least_margin_in(cv::Size photo_size) {
  return std::max(narrowest_margin, std::max(photo_size.width, photo_size.height) / 25);
}

// A wire across the photo is cut into lengths, or else its window would be the whole photo.
void add_island(std::vector<Island>& islands, const cv::Mat1b& region, cv::Point corner, double thickness,
                int least_margin) {
  const cv::Rect tight = cv::boundingRect(region);
  const cv::Mat1b pixels = region(tight);
  const cv::Rect bounds = tight + corner;
  if (std::max(tight.width, tight.height) <= std::max(1100.0, 20 * thickness)) {
    const int margin = std::max(least_margin, cvRound(0.35 * std::sqrt(cv::countNonZero(pixels))));
    return islands.push_back({bounds, pixels, padded(bounds, margin)});
  }
  const cv::Point middle = tight.width > tight.height ? cv::Point(tight.width / 2, 0) : cv::Point(0, tight.height / 2);
  const cv::Rect first(0, 0, middle.x > 0 ? middle.x : tight.width, middle.y > 0 ? middle.y : tight.height);
  for (const cv::Rect half : {first, cv::Rect(middle, cv::Point(tight.size()))}) {
    add_island(islands, pixels(half), bounds.tl() + half.tl(), thickness, least_margin);
  }
}

std::vector<Island> islands_with_margin(const Selection& hole, cv::Size photo_size, int least_margin) {
  // Nearness is judged on cells of several pixels.
  constexpr int cells_in_margin = 10;
  const int cell = least_margin / cells_in_margin;
  const cv::Size size = hole.area.size();
  cv::Mat1b occupied((size.height + cell - 1) / cell, (size.width + cell - 1) / cell, uchar{0});
  for (int y = 0; y < size.height; ++y) {
    const float* strength = hole.strength[y];
    for (int x = 0; x < size.width; ++x) {
      if (strength[x] > 0) occupied(y / cell, x / cell) = 255;
    }
  }
  cv::Mat1i labels;
  cv::Mat1i boxes;
  cv::Mat centroids;
  const int count =
      cv::connectedComponentsWithStats(distance_to(occupied) < cells_in_margin / 2.0, labels, boxes, centroids);

  cv::Mat1b outside;
  cv::copyMakeBorder(~occupied, outside, 1, 1, 1, 1, cv::BORDER_CONSTANT, 255);
  const cv::Mat1f depth = distance_to(outside)(cv::Rect({1, 1}, occupied.size()));
  std::vector<Island> islands;
  for (int label = 1; label < count; ++label) {
    const cv::Rect cells(boxes(label, cv::CC_STAT_LEFT), boxes(label, cv::CC_STAT_TOP), boxes(label, cv::CC_STAT_WIDTH),
                         boxes(label, cv::CC_STAT_HEIGHT));
    const cv::Rect box = cv::Rect(cells.tl() * cell, cells.size() * cell) & cv::Rect({}, size);
    cv::Mat1b own;
    const cv::Mat1b own_cells = labels(cells) == label;
    cv::resize(own_cells, own, {}, cell, cell, cv::INTER_NEAREST_EXACT);
    const cv::Mat1b pixels = own(cv::Rect({}, box.size())) & (hole.strength(box) > 0);
    const double thickness = 2 * cell * cv::norm(depth(cells), cv::NORM_INF, own_cells);
    add_island(islands, pixels, box.tl() + hole.area.tl(), thickness, least_margin);
  }
  for (Island& island : islands) island.window &= cv::Rect({}, photo_size);
  return islands;
}

Site site_of(const std::vector<Island>& islands, cv::Size photo_size) {
  Island whole;
  for (const Island& island : islands) {
    whole.bounds |= island.bounds;
    whole.window |= island.window;
  }
  whole.window |= padded(whole.bounds, least_margin_in(photo_size)) & cv::Rect({}, photo_size);
  whole.pixels = cv::Mat1b(whole.bounds.size(), 0);
  for (const Island& island : islands) whole.pixels(island.bounds - whole.bounds.tl()).setTo(255, island.pixels);
  return {whole, islands};
}

}  // namespace

cv::Mat1b Island::over(cv::Rect area) const {
  cv::Mat1b mask(area.size(), 0);
  pixels.copyTo(mask(bounds - area.tl()));
  return mask;
}

std::vector<Island> find_islands(const Selection& hole, cv::Size photo_size) {
  return islands_with_margin(hole, photo_size, least_margin_in(photo_size));
}

std::vector<Site> find_sites(const Selection& hole, cv::Size photo_size) {
  std::map<int, std::vector<Island>> groups;
  const std::vector<Island> islands = find_islands(hole, photo_size);
  if (islands.size() <= 8) {
    for (int i = 0; const Island& island : islands) groups[i++] = {island};
  } else {
    const int side = std::max({1100, (photo_size.width + 1) / 2, (photo_size.height + 1) / 2});
    const cv::Size grid((photo_size.width + side - 1) / side, (photo_size.height + side - 1) / side);
    // The site's window is the context for aligning, so that theirs can be tight.
    for (const Island& island : islands_with_margin(hole, photo_size, narrowest_margin)) {
      const cv::Point centre = (island.bounds.tl() + island.bounds.br() - cv::Point(1, 1)) / 2;
      groups[(centre.y * grid.height / photo_size.height * grid.width) + (centre.x * grid.width / photo_size.width)]
          .push_back(island);
    }
  }
  std::vector<Site> sites;
  sites.reserve(groups.size());
  for (const auto& [region, group] : groups) sites.push_back(site_of(group, photo_size));
  return sites;
}

}  // namespace refpaint
