#include "core/imaging/graph_cut.h"

#include <opencv2/imgproc/detail/gcgraph.hpp>

namespace refpaint {

cv::Mat1b cheapest_mask(const cv::Mat1f& cost, const std::function<PairCosts(cv::Point, cv::Point)>& pair_costs) {
  const int count = static_cast<int>(cost.total());
  if (count == 1) return cost < 0;
  cv::detail::GCGraph<float> graph(count, 4 * count);
  for (int i = 0; i < count; ++i) graph.addTermWeights(graph.addVtx(), cost(i), 0);
  const auto link = [&](cv::Point a, cv::Point b) {
    const auto [neither, first_only, second_only, both] = pair_costs(a, b);
    const int first = (a.y * cost.cols) + a.x;
    const int second = (b.y * cost.cols) + b.x;
    // Split evenly between the two, which leaves little for the flow to undo.
    const float apart = std::max(0.0F, first_only + second_only - neither - both) / 2;
    graph.addTermWeights(first, first_only - neither - apart, 0);
    graph.addTermWeights(second, second_only - neither - apart, 0);
    graph.addEdges(first, second, apart, apart);
  };
  for (int y = 0; y < cost.rows; ++y) {
    for (int x = 0; x < cost.cols; ++x) {
      if (x > 0) link({x - 1, y}, {x, y});
      if (y > 0) link({x, y - 1}, {x, y});
    }
  }
  graph.maxFlow();
  cv::Mat1b mask(cost.size());
  for (int i = 0; i < count; ++i) mask(i) = graph.inSourceSegment(i) ? 0 : 255;
  return mask;
}

}  // namespace refpaint
