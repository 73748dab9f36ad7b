#include "core/estimate.h"

#include <opencv2/imgproc.hpp>

#include "core/imaging/tiles.h"

namespace refpaint {
namespace {

// Each shot where its share is, with soft seams.
View joined(const std::vector<Shot>& shots, const std::vector<cv::Mat1f>& shares, cv::Size size, cv::Rect part) {
  View sum = View::unknown(part.size());
  cv::Mat1f total(part.size(), 0.0F);
  for (std::size_t i = 0; i < shots.size(); ++i) {
    const cv::Mat1f share = enlarged_part(shares[i], size, part);
    if (!cv::hasNonZero(share)) continue;
    const View view = shots[i].render(size, part);
    const cv::Mat1f weight = cv::max(share, 1e-4).mul(as_weight(view.known) + 1e-6);
    sum.color += weighted(view.color, weight);
    sum.known |= view.known & (share > 0.05);
    total += weight;
  }
  return {weighted(sum.color, 1 / total), sum.known};
}

}  // namespace

View Estimate::picture(cv::Size size, cv::Rect part) const {
  std::vector<cv::Mat1f> shares(shots.size());
  for (int i = 0; cv::Mat1f & share : shares) share = blurred(as_weight(sources == i++), 0.7);
  const View result{cv::Mat3f(part.size()), cv::Mat1b(part.size())};
  for_each_tile(part, [&](cv::Rect tile) {
    (shots.size() == 1 ? shots[0].render(size, tile) : joined(shots, shares, size, tile))
        .copy_to(result(tile - part.tl()));
  });
  return result;
}

View Estimate::alternative(cv::Size size, cv::Rect part, const View& picture) const {
  if (!second_try) return View::unknown(part.size());
  const View second = second_try->render(size, part);
  return {second.color, second.known & picture.known & (source(size, part) == 0)};
}

cv::Mat1b Estimate::source(cv::Size size, cv::Rect part) const {
  return enlarged_part(sources, size, part, cv::INTER_NEAREST);
}

}  // namespace refpaint
