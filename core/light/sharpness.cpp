#include "core/light/sharpness.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>
#include <vector>

#include "core/imaging/tiles.h"

namespace refpaint {
namespace {

constexpr double fine_scale = 1.3;  // Of the detail that is compared, in pixels.

// Up to about 60 squares, spread over where `weight` is high.
std::vector<cv::Rect> sample_squares(const cv::Mat1f& weight, cv::Size size) {
  constexpr int side = 64;
  const cv::Size grid = Frame::scaled({{}, size}, 1.0 / side).size;
  const cv::Mat1f means = resized(weight, grid);
  std::vector<cv::Point> heavy;
  cv::findNonZero(means > 0.1 * cv::norm(means, cv::NORM_INF), heavy);
  std::vector<cv::Rect> squares;
  for (std::size_t i = 0; i < heavy.size(); i += 1 + (heavy.size() / 60)) {
    squares.push_back(stretched({heavy[i], cv::Size(1, 1)}, grid, size));
  }
  return squares;
}

// The brightness of some squares of a picture, and how much each pixel counts.
struct DetailMeter {
  [[nodiscard]] double detail(double blur = 0) const {
    double sum = 1e-9;
    for (const auto& [sharp, counted] : squares) {
      const cv::Mat1f gray = blur > 0 ? cv::Mat1f(blurred(sharp, blur)) : sharp;
      constexpr double noise = 0.0005;  // About what rounding to 8 bits leaves, so that two flat pictures are equal.
      sum += cv::Mat1f(cv::abs(gray - blurred(gray, fine_scale)) + noise).dot(counted);
    }
    return sum;
  }

  std::vector<std::pair<cv::Mat1f, cv::Mat1f>> squares;
};

}  // namespace

cv::Mat3f Softening::operator()(const cv::Mat3f& colors, double scale) const {
  constexpr double least_sigma = 0.25;  // A narrower blur changes nothing.
  return sigma * scale < least_sigma ? colors
                                     : cv::Mat3f(((1 - share) * colors) + (share * blurred(colors, sigma * scale)));
}

Softening match_sharpness(cv::Size window, const Parts& photo, const Parts& reference, const cv::Mat1f& weight) {
  DetailMeter of_photo;
  DetailMeter of_reference;
  for (const cv::Rect square : sample_squares(weight, window)) {
    const View seen = photo(square);
    const View shown = reference(square);
    cv::Mat1b clear_of_edges;
    cv::erode(seen.known & shown.known, clear_of_edges, cv::Mat1b::ones(7, 7));
    const cv::Mat1f counted = enlarged_part(weight, window, square).mul(as_weight(clear_of_edges));
    of_photo.squares.emplace_back(seen.gray(), counted);
    of_reference.squares.emplace_back(shown.gray(), counted);
  }
  const double wanted = of_photo.detail();
  const double shortfall = wanted / of_reference.detail();
  // Only part of the way, since sharpening also raises what does not match.
  if (shortfall > 1) return {fine_scale, 1 - std::pow(std::min(shortfall, 2.0), 0.7)};

  double sigma = 0;
  for (int halvings = 0; halvings < 5; ++halvings) {
    const double more = sigma + std::ldexp(1.6, -halvings);
    if (of_reference.detail(more) >= wanted * 0.97) sigma = more;
  }
  return {sigma, 1};
}

}  // namespace refpaint
