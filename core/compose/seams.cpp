#include "core/compose/seams.h"

#include <opencv2/imgproc.hpp>

#include "core/imaging/agreement.h"
#include "core/imaging/graph_cut.h"
#include "core/imaging/palette.h"
#include "core/imaging/smooth_fill.h"

namespace refpaint {
namespace {

// How far the other views are from bearing this one out.
cv::Mat1f loneliness(const View& view, const std::vector<View>& all) {
  constexpr double most = 0.3;
  cv::Mat1f nearest(view.size(), most);
  cv::Mat1f mean(view.size(), 0.0F);
  for (const View& other : all) {
    if (&other == &view) continue;
    cv::Mat1f apart = cv::min(length(view.color - other.color), most);
    nearest = cv::min(nearest, apart.setTo(most, ~other.known));
    mean += apart / static_cast<double>(all.size() - 1);
  }
  return (nearest + mean) / 2;
}

// What it costs to take each pixel from each view.
std::vector<cv::Mat1f> costs_of_taking(const View& photo, const std::vector<View>& views) {
  const Palette scene(photo.color, photo.known, 16);
  std::vector<cv::Mat1f> costs;
  for (const View& view : views) {
    const cv::Mat1f error = cv::min(length(view.color - photo.color), 0.3);
    const cv::Mat1b compared = view.known & photo.known;
    // Between two that disagree, the one with the colours of the scene is the likelier.
    cv::Mat1f cost = loneliness(view, views).mul(1 + cv::min(5 * scene.distance(view.color), 1)) +
                     (smooth_fill(error, 0.2 * as_weight(compared)) / 2);
    error.copyTo(cost, compared);
    costs.emplace_back(cost.setTo(10, ~view.known) + (0.001 * static_cast<double>(costs.size())));
  }
  return costs;
}

}  // namespace

// Alpha expansion (Boykov, Veksler and Zabih 2001): each view in turn takes over wherever that pays.
cv::Mat1b choose_sources(const View& photo, const std::vector<View>& views) {
  const std::vector<cv::Mat1f> costs = costs_of_taking(photo, views);
  const auto seam = [&](cv::Point a, cv::Point b, int first, int second) {
    const auto apart = [&](cv::Point at) { return cv::norm(views[first].color(at) - views[second].color(at)); };
    return first == second ? 0.0F : static_cast<float>(0.1 + (2 * (apart(a) + apart(b))));
  };
  cv::Mat1b source(photo.size(), 0);
  cv::Mat1f paid = costs[0].clone();
  const int count = static_cast<int>(views.size());
  for (int turn = 1; turn < (count == 2 ? 2 : 2 * count); ++turn) {
    const int view = turn % count;
    const cv::Mat1b taken = cheapest_mask(costs[view] - paid, [&](cv::Point a, cv::Point b) {
      return PairCosts{seam(a, b, source(a), source(b)), seam(a, b, view, source(b)), seam(a, b, source(a), view), 0};
    });
    source.setTo(view, taken);
    costs[view].copyTo(paid, taken);
  }
  return source;
}

}  // namespace refpaint
