// Parts of pictures at a chosen scale. Throughout the core, a pixel's centre has whole coordinates.
#pragma once

#include <opencv2/core.hpp>

#include "core/picture.h"

namespace refpaint {

// A rectangle of a picture and the size at which it is seen.
struct Frame {
  cv::Rect area;
  cv::Size size;

  static Frame full_size(cv::Rect area) { return {area, area.size()}; }
  static Frame scaled(cv::Rect area, double scale);
  // Reduced, if need be, to about this many pixels.
  static Frame within(cv::Rect area, double pixels);

  [[nodiscard]] double scale() const { return static_cast<double>(size.width) / area.width; }
  [[nodiscard]] cv::Matx33d picture_from_frame() const;
};

// Colours, of which only some are known. The others hold a finite stand-in.
struct View {
  cv::Mat3f color;
  cv::Mat1b known;  // 255 or 0.

  static View unknown(cv::Size size) { return {cv::Mat3f(size, cv::Vec3f()), cv::Mat1b(size, 0)}; }

  [[nodiscard]] cv::Size size() const { return color.size(); }
  [[nodiscard]] View operator()(cv::Rect area) const { return {color(area), known(area)}; }
  // Into the pixels that `part` shares with a larger view.
  void copy_to(const View& part) const {
    color.copyTo(part.color);
    known.copyTo(part.known);
  }
  [[nodiscard]] cv::Mat1f gray() const;
  // 1, or the brightest known value where a float picture exceeds that.
  [[nodiscard]] double white() const { return std::max(1.0, cv::norm(color, cv::NORM_INF, known)); }
  // With 1 for known and 0 for unknown as alpha.
  [[nodiscard]] cv::Mat4f rgba() const;
};

// A view's brightness, for measures that need no more.
struct Gray {
  Gray(cv::Mat1f all_values, cv::Mat1b known_ones) : values(std::move(all_values)), known(std::move(known_ones)) {}
  Gray(const View& view) : Gray(view.gray(), view.known) {}

  cv::Mat1f values;
  cv::Mat1b known;
};

// Pixels that are mostly transparent, not finite or outside the picture are unknown, and have no
// effect on the view: their stand-ins continue the known colours smoothly, so that filters leave no fringe.
View read_view(const Picture& picture, const Frame& frame);

// By area where it shrinks, and by cubic interpolation where it grows.
cv::Mat resized(const cv::Mat& image, cv::Size size);
View resized(const View& view, cv::Size size);

// Without the fourth channel.
cv::Mat3f colors_of(const cv::Mat4f& pixels);
// 1 where the mask is set and 0 elsewhere.
cv::Mat1f as_weight(const cv::Mat1b& mask);
// Each channel of a float image, multiplied by `weight`.
cv::Mat weighted(const cv::Mat& image, const cv::Mat1f& weight);
cv::Mat clamped(const cv::Mat& image, double least = 0, double most = 1);
cv::Mat blurred(const cv::Mat& image, double sigma);
// The sum of the squares of each pixel's channels.
cv::Mat1f squared_length(const cv::Mat& image);
cv::Mat1f length(const cv::Mat& image);
// Of about 10,000 of the values in `region`; 0 if there are none.
double median(const cv::Mat1f& values, const cv::Mat1b& region);
// The distance in pixels to the nearest set pixel.
cv::Mat1f distance_to(const cv::Mat1b& mask);
// The connected parts of `mask` that overlap `seeds`.
cv::Mat1b touching(const cv::Mat1b& mask, const cv::Mat1b& seeds);

cv::Rect padded(cv::Rect area, int margin);
// What covers `area` of a picture, once that is brought from one size to another.
cv::Rect stretched(cv::Rect area, cv::Size from, cv::Size to);
cv::Point2f transformed(const cv::Matx33d& homography, cv::Point2f point);

}  // namespace refpaint
