#include "core/imaging/view.h"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>
#include <span>

#include "core/imaging/smooth_fill.h"
#include "core/parallel.h"

namespace refpaint {
namespace {

// A reduced pixel that is less complete than this has lost too much to stand for its area.
constexpr float least_known_share = 0.75F;

// Known pixels get alpha 1, and the others are zero throughout, which is premultiplied form.
cv::Mat4f read_known(const Picture& picture, cv::Rect area) {
  const cv::Rect inside = area & picture.bounds();
  if (inside.empty()) return {area.size(), cv::Vec4f()};
  cv::Mat4f pixels = picture.read(inside);
  for (int y = 0; y < pixels.rows; ++y) {
    for (cv::Vec4f* pixel = pixels[y]; pixel != pixels[y] + pixels.cols; ++pixel) {
      cv::Vec4f& p = *pixel;
      const bool known = p[3] >= 0.5F && std::isfinite(p[0] + p[1] + p[2]);
      p = known ? cv::Vec4f(p[0], p[1], p[2], 1) : cv::Vec4f();
    }
  }
  if (inside == area) return pixels;
  cv::Mat4f whole(area.size(), cv::Vec4f());
  pixels.copyTo(whole(inside - area.tl()));
  return whole;
}

// Strip by strip, so that the area is never in memory at its own size.
cv::Mat4f read_resized(const Picture& picture, const Frame& frame) {
  if (frame.size == frame.area.size()) return read_known(picture, frame.area);
  cv::Mat4f narrowed(frame.area.height, frame.size.width);
  std::vector<cv::Rect> strips;
  for_each_strip(frame.area, [&](cv::Rect strip) { strips.push_back(strip); });
  for_each_row({frame.area.width * strips[0].height, static_cast<int>(strips.size())}, [&](int i) {
    const cv::Rect rows(0, strips[i].y - frame.area.y, frame.size.width, strips[i].height);
    resized(read_known(picture, strips[i]), rows.size()).copyTo(narrowed(rows));
  });
  return resized(narrowed, frame.size);
}

}  // namespace

Frame Frame::scaled(cv::Rect area, double scale) {
  return {area, {std::max(1, cvRound(area.width * scale)), std::max(1, cvRound(area.height * scale))}};
}

Frame Frame::within(cv::Rect area, double pixels) {
  return scaled(area, std::min(1.0, std::sqrt(pixels / area.width / area.height)));
}

cv::Matx33d Frame::picture_from_frame() const {
  const double step_x = static_cast<double>(area.width) / size.width;
  const double step_y = static_cast<double>(area.height) / size.height;
  return {step_x, 0, area.x + ((step_x - 1) / 2), 0, step_y, area.y + ((step_y - 1) / 2), 0, 0, 1};
}

cv::Mat1f View::gray() const {
  cv::Mat1f gray;
  cv::cvtColor(color, gray, cv::COLOR_RGB2GRAY);
  return gray;
}

cv::Mat4f View::rgba() const {
  cv::Mat4f pixels;
  cv::merge(std::vector<cv::Mat>{color, as_weight(known)}, pixels);
  return pixels;
}

View read_view(const Picture& picture, const Frame& frame) {
  const cv::Mat4f premultiplied = read_resized(picture, frame);
  cv::Mat1f share;
  View view;
  cv::extractChannel(premultiplied, share, 3);
  cv::cvtColor(premultiplied, view.color, cv::COLOR_RGBA2RGB);
  view.known = share > least_known_share;
  view.color = smooth_fill(weighted(view.color, 1 / cv::max(share, least_known_share)), as_weight(view.known));
  return view;
}

cv::Mat resized(const cv::Mat& image, cv::Size size) {
  if (image.size() == size) return image.clone();
  const bool shrinks = size.width <= image.cols && size.height <= image.rows;
  cv::Mat result;
  cv::resize(image, result, size, 0, 0, shrinks ? cv::INTER_AREA : cv::INTER_CUBIC);
  return result;
}

View resized(const View& view, cv::Size size) {
  return {resized(view.color, size), resized(view.known, size) > 255 * least_known_share};
}

cv::Mat1f as_weight(const cv::Mat1b& mask) {
  cv::Mat1f weight(mask.size(), 0.0F);
  return weight.setTo(1, mask);
}

cv::Mat weighted(const cv::Mat& image, const cv::Mat1f& weight) {
  cv::Mat product(image.size(), image.type());
  const int channels = image.channels();
  for_each_row(image.size(), [&](int y) {
    const auto* source = image.ptr<float>(y);
    auto* target = product.ptr<float>(y);
    for (const float factor : std::span(weight[y], weight.cols)) {
      for (int c = 0; c < channels; ++c) *target++ = *source++ * factor;
    }
  });
  return product;
}

cv::Mat blurred(const cv::Mat& image, double sigma) {
  const int side = (2 * cvCeil(2.5 * sigma)) + 1;
  cv::Mat result;
  cv::GaussianBlur(image, result, {side, side}, sigma, sigma, cv::BORDER_REFLECT | cv::BORDER_ISOLATED);
  return result;
}

cv::Mat1f squared_length(const cv::Mat& image) {
  cv::Mat1f length;
  cv::transform(image.mul(image), length, cv::Mat1f::ones(1, image.channels()));
  return length;
}

cv::Mat1f length(const cv::Mat& image) {
  cv::Mat1f result = squared_length(image);
  cv::sqrt(result, result);
  return result;
}

double median(const cv::Mat1f& values, const cv::Mat1b& region) {
  const int step = std::max(1, cvRound(std::sqrt(static_cast<double>(values.total()) / 10'000)));
  std::vector<float> sample;
  for (int y = 0; y < values.rows; y += step) {
    for (int x = 0; x < values.cols; x += step) {
      if (region(y, x) != 0) sample.push_back(values(y, x));
    }
  }
  if (sample.empty()) return 0;
  const auto middle = sample.begin() + (std::ssize(sample) / 2);
  std::ranges::nth_element(sample, middle);
  return *middle;
}

cv::Mat1f distance_to(const cv::Mat1b& mask) {
  cv::Mat1f distance;
  cv::distanceTransform(~mask, distance, cv::DIST_L2, cv::DIST_MASK_5);
  return distance;
}

cv::Mat1b touching(const cv::Mat1b& mask, const cv::Mat1b& seeds) {
  cv::Mat1i labels;
  std::vector<uchar> touches(cv::connectedComponents(mask, labels));
  const int count = static_cast<int>(mask.total());
  for (int i = 0; i < count; ++i) touches[labels(i)] |= seeds(i) & mask(i);
  cv::Mat1b result(mask.size());
  for (int i = 0; i < count; ++i) result(i) = touches[labels(i)];
  return result;
}

cv::Rect padded(cv::Rect area, int margin) {
  return {area.x - margin, area.y - margin, area.width + (2 * margin), area.height + (2 * margin)};
}

cv::Point2f transformed(const cv::Matx33d& homography, cv::Point2f point) {
  const cv::Vec3d p = homography * cv::Vec3d(point.x, point.y, 1);
  return {static_cast<float>(p[0] / p[2]), static_cast<float>(p[1] / p[2])};
}

}  // namespace refpaint
