#include "core/prealign/homography.h"

#include <algorithm>
#include <cmath>
#include <opencv2/calib3d.hpp>
#include <optional>
#include <span>

#include "core/imaging/degenerate.h"
#include "core/imaging/view.h"

namespace refpaint {
namespace {

constexpr std::size_t least_matches = 6;
constexpr double tolerance = 2.5;  // In units of `Matches::pixel`.

cv::Matx22d jacobian(const cv::Matx33d& homography, cv::Point2f point) {
  const cv::Matx33d& h = homography;
  const cv::Vec3d p = h * cv::Vec3d(point.x, point.y, 1);
  const double x = p[0] / p[2];
  const double y = p[1] / p[2];
  return cv::Matx22d(h(0, 0) - (x * h(2, 0)), h(0, 1) - (x * h(2, 1)), h(1, 0) - (y * h(2, 0)),
                     h(1, 1) - (y * h(2, 1))) *
         (1 / p[2]);
}

// No camera mirrors the window, folds it over the horizon or crushes it.
bool is_plausible(const cv::Matx33d& homography, cv::Rect2f window) {
  const auto corners = {window.tl(), window.br(), cv::Point2f(window.x, window.br().y),
                        cv::Point2f(window.br().x, window.y)};
  return std::ranges::all_of(corners, [&](cv::Point2f corner) {
    const cv::Matx22d local = jacobian(homography, corner);
    if (!(cv::determinant(local) > 0)) return false;
    cv::Matx21d stretch;
    cv::SVD::compute(local, stretch);
    return stretch(0) < 30 && stretch(1) > 1.0 / 30 && stretch(0) < 6 * stretch(1);
  });
}

bool supports(const Match& match, const cv::Matx33d& homography, double pixel) {
  return cv::norm(transformed(homography, match.photo) - match.reference) < tolerance * pixel;
}

std::optional<cv::Matx33d> fit(std::span<const Match> matches, double pixel, bool affine) {
  if (matches.size() < least_matches) return std::nullopt;
  std::vector<cv::Point2f> from;
  std::vector<cv::Point2f> to;
  for (const Match& match : matches) {
    from.push_back(match.photo);
    to.push_back(match.reference);
  }
  cv::Mat model = unless_degenerate([&] {
    return affine ? cv::estimateAffine2D(from, to, cv::noArray(), cv::RANSAC, tolerance * pixel)
                  : cv::findHomography(from, to, cv::USAC_MAGSAC, tolerance * pixel, cv::noArray(), 5000);
  });
  if (model.empty()) return std::nullopt;
  if (affine) model.push_back(cv::Mat(cv::Matx13d(0, 0, 1)));
  return cv::Matx33d(model);
}

std::vector<Match> nearest_first(std::vector<Match> matches, const Island& island) {
  // Features may have been found before the hole took its final shape.
  std::erase_if(matches, [&](const Match& match) {
    const cv::Point pixel = match.photo;
    return island.bounds.contains(pixel) && island.pixels(pixel - island.bounds.tl()) != 0;
  });
  const cv::Point2f centre = (island.bounds.tl() + island.bounds.br()) / 2;
  const cv::Size2f reach = cv::Size2f(island.window.size());
  std::ranges::stable_sort(matches, {}, [&](const Match& match) {
    return std::hypot((match.photo.x - centre.x) / reach.width, (match.photo.y - centre.y) / reach.height);
  });
  return matches;
}

}  // namespace

std::vector<Placement> propose_placements(const Matches& matches, const Island& island) {
  std::vector<Match> sorted = nearest_first(matches.pairs, island);
  const std::vector<Match> all = sorted;
  std::vector<Placement> placements;
  const auto propose = [&](std::span<const Match> some, bool affine = false) {
    const auto model = fit(some, matches.pixel, affine);
    if (!model || !is_plausible(*model, island.window)) return model;
    const auto support = static_cast<std::size_t>(
        std::ranges::count_if(all, [&](const Match& m) { return supports(m, *model, matches.pixel); }));
    if (support >= least_matches) placements.push_back({*model, static_cast<int>(support)});
    return model;
  };

  const auto dominant = propose(sorted);
  for (const std::size_t count : {400, 120, 40}) {
    if (count < sorted.size()) propose(std::span(sorted).first(count));
  }
  propose(std::span(sorted).first(std::min<std::size_t>(60, sorted.size())), true);
  if (dominant) {
    std::erase_if(sorted, [&](const Match& match) { return supports(match, *dominant, matches.pixel); });
    propose(std::span(sorted).first(std::min<std::size_t>(200, sorted.size())));
  }
  return placements;
}

double magnification(const cv::Matx33d& reference_from_photo, cv::Point2f point) {
  return std::sqrt(std::abs(cv::determinant(jacobian(reference_from_photo, point))));
}

}  // namespace refpaint
