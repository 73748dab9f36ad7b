#include "core/refine/cells.h"

#include <algorithm>
#include <limits>
#include <opencv2/imgproc.hpp>

#include "core/imaging/agreement.h"

namespace refpaint {
namespace {

// Brightness and two opponent colours, scaled to the picture's own contrast.
cv::Mat3f opponent_colors(const View& view) {
  const cv::Matx33f opponents(0.3F, 0.59F, 0.11F, 1.5F, -1.5F, 0, 0.75F, 0.75F, -1.5F);
  cv::Mat3f colors;
  cv::transform(blurred(view.color, 0.8), colors, opponents * (20 / overall_contrast(view)));
  return colors;
}

void recentre(Cells& result) {
  std::vector<Cells::Cell> sums(result.cells.size());
  std::vector<float> counts(sums.size());
  for (int y = 0; y < result.labels.rows; ++y) {
    for (int x = 0; x < result.labels.cols; ++x) {
      const int label = result.labels(y, x);
      sums[label].centre += cv::Vec2f(cv::Vec2i(x, y));
      sums[label].color += result.colors(y, x);
      ++counts[label];
    }
  }
  for (std::size_t i = 0; i < sums.size(); ++i) {
    if (counts[i] > 0) result.cells[i] = {sums[i].centre / counts[i], sums[i].color / counts[i]};
  }
}

void assign(Cells& result, int side) {
  constexpr float compactness = 15.0F;  // The colour difference that counts as much as one side of distance.
  const float distance_weight = compactness * compactness / static_cast<float>(side * side);
  cv::Mat1f least(result.labels.size(), std::numeric_limits<float>::max());
  for (int label = 0; const auto& [centre, color] : result.cells) {
    const cv::Rect reach = padded({cv::Point(centre), cv::Size(1, 1)}, side) & cv::Rect({}, least.size());
    for (int y = reach.y; y < reach.br().y; ++y) {
      for (int x = reach.x; x < reach.br().x; ++x) {
        const cv::Vec3f change = result.colors(y, x) - color;
        const cv::Vec2f away = cv::Vec2f(cv::Vec2i(x, y)) - centre;
        const float cost = change.dot(change) + (distance_weight * away.dot(away));
        if (cost >= least(y, x)) continue;
        least(y, x) = cost;
        result.labels(y, x) = label;
      }
    }
    ++label;
  }
}

}  // namespace

Cells cut_into_cells(const View& view, int side) {
  const int columns = (view.color.cols + side - 1) / side;
  const int rows = (view.color.rows + side - 1) / side;
  Cells result{std::vector<Cells::Cell>(static_cast<std::size_t>(columns) * rows), cv::Mat1i(view.size()),
               opponent_colors(view)};
  for (int y = 0; y < view.color.rows; ++y) {
    for (int x = 0; x < view.color.cols; ++x) result.labels(y, x) = (y / side * columns) + (x / side);
  }
  recentre(result);
  for (int round = 0; round < 3; ++round) {
    assign(result, side);
    recentre(result);
  }
  return result;
}

}  // namespace refpaint
