#include "core/refine/patch_search.h"

#include <array>
#include <opencv2/imgproc.hpp>

#include "core/imaging/agreement.h"
#include "core/imaging/patch_match.h"

namespace refpaint {
namespace {

constexpr int seed_spacing = 3;

// Four bytes for each pixel that change little with the light: contrast, some brightness, and two of
// colour. Colours are measured against those in `shared`, where both views show about the same things.
Patches signature(const View& view, const cv::Mat1b& shared) {
  cv::Scalar mean;
  cv::Scalar deviation;
  cv::meanStdDev(view.color, mean, deviation, shared);
  cv::Mat3f colors;
  cv::divide(view.color - mean, deviation + cv::Scalar::all(0.02), colors);
  cv::transform(colors, colors, cv::Matx33f(0.1F, 0.15F, 0.05F, 1, -1, 0, 0.5F, 0.5F, -1));
  cv::Mat4f channels;
  cv::merge(std::vector<cv::Mat>{local_contrast(view, 3), colors}, channels);
  cv::Mat4b bytes;
  channels.convertTo(bytes, CV_8U, 32, 128);
  return {bytes, view.known, view.known};
}

// The moves from the first view to the second, and back.
std::array<Moves, 2> search_both_ways(const View& first, const View& second) {
  const cv::Size size = first.size();
  const bool is_coarsest = size.area() < 8000 || std::min(size.width, size.height) < 24;
  std::array moves = {Moves(size, seed_spacing), Moves(size, seed_spacing)};
  // Of equally good matches, as along an edge, the nearest is the likeliest.
  SearchEffort effort{.rounds = 10, .reach = std::max(size.width, size.height) / 3, .nearness = 1.2F};
  if (!is_coarsest) {
    const auto coarse = search_both_ways(resized(first, size / 2), resized(second, size / 2));
    moves = {coarse[0].doubled(size, seed_spacing), coarse[1].doubled(size, seed_spacing)};
    effort.rounds = effort.reach = 4;
  }
  const cv::Mat1b shared = first.known & second.known;
  const Patches of_first = signature(first, shared);
  const Patches of_second = signature(second, shared);
  improve_moves(moves[0], of_first, of_second, effort);
  improve_moves(moves[1], of_second, of_first, effort);
  return moves;
}

cv::Mat1b returning_seeds(const Moves& forward, const Moves& backward) {
  cv::Mat1b returns(forward.of_seeds.size());
  for (int y = 0; y < returns.rows; ++y) {
    for (int x = 0; x < returns.cols; ++x) {
      const cv::Vec2i move = forward.of_seeds(y, x);
      const cv::Point there = (forward.pixel_of({x, y}) + cv::Point(move)) / seed_spacing;
      const bool comes_back =
          cv::Rect({}, returns.size()).contains(there) && cv::norm(move + backward.of_seeds(there)) < 1.5;
      returns(y, x) = comes_back ? 255 : 0;
    }
  }
  return returns;
}

// A chance match stands alone, while a true one moves as its neighbours do.
cv::Mat1f support_of_neighbours(const cv::Mat2i& moves, const cv::Mat1b& returns) {
  constexpr float enough = 24;  // Of 49.
  cv::Mat1f support(moves.size(), 0.0F);
  for (int y = 0; y < moves.rows; ++y) {
    for (int x = 0; x < moves.cols; ++x) {
      if (returns(y, x) == 0) continue;
      const cv::Rect near = padded({x, y, 1, 1}, 3) & cv::Rect({}, moves.size());
      float count = 0;
      for (int v = near.y; v < near.br().y; ++v) {
        for (int u = near.x; u < near.br().x; ++u) {
          const cv::Vec2i change = moves(v, u) - moves(y, x);
          if (returns(v, u) != 0 && change.dot(change) <= 5) ++count;
        }
      }
      support(y, x) = std::pow(std::min(1.0F, count / enough), 3.0F);
    }
  }
  return support;
}

}  // namespace

Measurement search_patches(const View& reference, const View& photo) {
  const auto [forward, backward] = search_both_ways(reference, photo);
  const auto per_pixel = [&](const cv::Mat& seeds) {
    cv::Mat pixels;
    cv::resize(seeds, pixels, {}, seed_spacing, seed_spacing, cv::INTER_NEAREST);
    return pixels(cv::Rect({}, photo.size())).clone();
  };
  return {per_pixel(cv::Mat2f(forward.of_seeds)),
          per_pixel(support_of_neighbours(forward.of_seeds, returning_seeds(forward, backward))),
          {}};
}

}  // namespace refpaint
