#include "core/synthesis/lines.h"

#include <cmath>
#include <numbers>
#include <opencv2/imgproc.hpp>
#include <optional>

#include "core/imaging/tiles.h"

namespace refpaint {
namespace {

// Where a ray leaves the hole.
struct Exit {
  cv::Vec3f color;
  float distance;
  float change;  // The squared change of colour further along the ray.
};

float squared_distance(const cv::Vec3f& first, const cv::Vec3f& second) { return (first - second).dot(first - second); }

std::optional<Exit> find_exit(const View& view, cv::Point2f start, cv::Point2f direction) {
  const cv::Rect inside({}, view.size());
  const auto at = [&](int steps) { return cv::Point(start + (steps * direction)); };
  int steps = 1;
  while (inside.contains(at(steps)) && view.known(at(steps)) == 0) ++steps;
  if (!inside.contains(at(steps))) return std::nullopt;
  Exit exit{view.color(at(steps)), static_cast<float>(steps), 0};
  for (const int further : {3, 6, 10}) {
    if (inside.contains(at(steps + further)))
      exit.change += squared_distance(view.color(at(steps + further)), exit.color) / 3;
  }
  return exit;
}

// Each line through the pixel proposes a blend of its two ends. It counts as far as it is short, and
// keeps one colour in and beyond the hole better than the other lines do.
cv::Vec3f proposal(const View& view, cv::Point pixel) {
  constexpr int directions = 32;
  struct Line {
    cv::Vec3f color;
    float length;
    float change;
  };
  std::vector<Line> lines;
  lines.reserve(directions);
  float usual_change = 1e-4F;
  for (int i = 0; i < directions; ++i) {
    const float angle = std::numbers::pi_v<float> * i / directions;
    const cv::Point2f direction(std::cos(angle), std::sin(angle));
    const auto ahead = find_exit(view, pixel, direction);
    const auto behind = find_exit(view, pixel, -direction);
    if (!ahead || !behind) continue;
    const float length = ahead->distance + behind->distance;
    lines.push_back({((ahead->color * behind->distance) + (behind->color * ahead->distance)) / length, length,
                     squared_distance(ahead->color, behind->color) + ahead->change + behind->change});
    usual_change += lines.back().change / directions;
  }
  float total = 2;  // The guide's own say.
  cv::Vec3f sum = total * view.color(pixel);
  for (const auto& [color, length, change] : lines) {
    const float weight = std::pow(usual_change / (change + (0.1F * usual_change)), 2.0F) / length;
    sum += weight * color;
    total += weight;
  }
  return sum / total;
}

}  // namespace

void continue_lines(View& guide, const cv::Mat1b& wanted, double depth) {
  const cv::Size size = Frame::scaled({{}, guide.size()}, std::min(1.0, 20.0 / depth)).size;
  const View small = resized(guide, size);
  const cv::Mat1b small_wanted = resized(wanted, size) > 0;
  cv::Mat3f change(size, cv::Vec3f());
  change.forEach([&](cv::Vec3f& value, const int* at) {
    const cv::Point pixel(at[1], at[0]);
    if (small_wanted(pixel) != 0 && small.known(pixel) == 0) value = proposal(small, pixel) - small.color(pixel);
  });
  for_each_tile(cv::boundingRect(wanted), [&](cv::Rect tile) {
    cv::add(guide.color(tile), enlarged_part(change, guide.size(), tile) * 0.8, guide.color(tile), wanted(tile));
  });
}

}  // namespace refpaint
