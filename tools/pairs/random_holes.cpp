#include "tools/pairs/random_holes.h"

#include <cmath>
#include <numbers>
#include <opencv2/imgproc.hpp>

#include "core/imaging/view.h"

namespace refpaint {
namespace {

// Each shape covers about `side` squared pixels.
struct Painter {
  cv::Mat1b canvas;
  cv::Point2d centre;
  double side;
  cv::RNG* random;

  [[nodiscard]] cv::Point at(cv::Point2d offset) const { return centre + (offset * side); }
  [[nodiscard]] double between(double low, double high) const { return random->uniform(low, high); }

  void stroke(cv::Point2d from, cv::Point2d to, double width) const {
    cv::line(canvas, at(from), at(to), 255, std::max(1, cvRound(width * side)));
  }

  void figure() const {
    stroke({0, -0.85}, {0, -0.85}, 0.32);
    stroke({0, -0.45}, {0, 0.1}, between(0.45, 0.65));
    for (const double sign : {-1, 1}) {
      stroke({sign * 0.2, -0.55}, {sign * between(0.25, 0.5), 0.1}, 0.17);
      stroke({sign * 0.12, 0.1}, {sign * between(0.1, 0.3), 0.95}, 0.24);
    }
  }

  void blob() const {
    constexpr int corners = 10;
    const double stretch = std::exp(between(-0.4, 0.4));
    std::vector<cv::Point> outline;
    for (int i = 0; i < corners; ++i) {
      const double angle = 2 * std::numbers::pi * i / corners;
      outline.push_back(at(between(0.45, 0.7) * cv::Point2d(std::cos(angle) * stretch, std::sin(angle) / stretch)));
    }
    cv::fillPoly(canvas, outline, 255);
  }

  void strokes() const {
    const double width = between(0.1, 0.3);
    cv::Point2d from(between(-1, 1), between(-1, 1));
    for (int i = 0; i < 5; ++i) {
      const cv::Point2d to(between(-1, 1), between(-1, 1));
      stroke(std::exchange(from, to), to, width);
    }
  }
};

}  // namespace

Selection random_hole(cv::Size size, cv::RNG& random) {
  const cv::Point2d centre{random.uniform(0.15, 0.85) * size.width, random.uniform(0.15, 0.85) * size.height};
  const Painter painter{cv::Mat1b(size, 0), centre, std::sqrt(random.uniform(0.01, 0.1) * size.area()), &random};
  constexpr std::array shapes = {&Painter::figure, &Painter::blob, &Painter::strokes};
  (painter.*shapes.at(random.uniform(0, 3)))();
  return {{{}, size}, as_weight(painter.canvas)};
}

cv::Mat1b irregular_hole(cv::Size size, int band, cv::RNG& random) {
  const double wanted = (band + random.uniform(1.05, 1.8)) / 10 * size.area();
  const double side = std::sqrt(size.area());
  cv::Mat1b hole(size, 0);
  cv::Point2d pen;
  // No stroke covers more than the 2% that the band leaves above what is wanted.
  for (int stroke = 0; cv::countNonZero(hole) < wanted; ++stroke) {
    if (stroke % 5 == 0)
      pen = cv::Point2d{random.uniform(0.0, 1.0) * size.width, random.uniform(0.0, 1.0) * size.height};
    const double angle = random.uniform(0.0, 2 * std::numbers::pi);
    const cv::Point2d from = pen;
    pen += side * random.uniform(0.04, 0.17) * cv::Point2d(std::cos(angle), std::sin(angle));
    cv::line(hole, from, pen, 255, cvRound(side * random.uniform(0.02, 0.075)));
  }
  return hole;
}

}  // namespace refpaint
