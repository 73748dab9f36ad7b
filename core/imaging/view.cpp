#include "core/imaging/view.h"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>
#include <span>

#include "core/imaging/smooth_fill.h"
#include "core/imaging/tiles.h"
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

// The means over areas of an image that is asked for a few rows at a time, and so need never be in memory. Adding
// rows first is several times faster than OpenCV's order.
cv::Mat shrunk(cv::Size from, cv::Size to, int type, const std::function<cv::Mat(cv::Range)>& rows_of) {
  const double step = static_cast<double>(from.height) / to.height;
  const int band_height = cvCeil(24 / step);
  const auto covered = [&](int first, int end) {
    return cv::Range(cvFloor(first * step), std::min(cvCeil(end * step), from.height));
  };
  cv::Mat result(to, type);
  const int bands = (to.height + band_height - 1) / band_height;
  for_each_row({from.width * 24, bands}, [&](int band) {
    cv::Mat target = result.rowRange(band * band_height, std::min((band + 1) * band_height, to.height));
    const cv::Range all = covered(band * band_height, (band * band_height) + target.rows);
    const cv::Mat source = rows_of(all);
    cv::Mat sums = cv::Mat::zeros(target.rows, from.width, type);
    for (int row = 0, y = band * band_height; row < target.rows; ++row, ++y) {
      for (int v = covered(y, y + 1).start; v < covered(y, y + 1).end; ++v) {
        const double share = (std::min(v + 1.0, (y + 1) * step) - std::max(1.0 * v, y * step)) / step;
        cv::scaleAdd(source.row(v - all.start), share, sums.row(row), sums.row(row));
      }
    }
    cv::resize(sums, target, target.size(), 0, 0, cv::INTER_AREA);
  });
  return result;
}

View from_premultiplied(const cv::Mat4f& pixels) {
  cv::Mat1f share;
  cv::extractChannel(pixels, share, 3);
  return {weighted(colors_of(pixels), 1 / cv::max(share, least_known_share)), share > least_known_share};
}

View read_without_stand_ins(const Picture& picture, const Frame& frame) {
  const cv::Rect& area = frame.area;
  if (frame.size == area.size()) {
    View view{cv::Mat3f(frame.size), cv::Mat1b(frame.size)};
    for_each_tile(
        area, [&](cv::Rect tile) { from_premultiplied(read_known(picture, tile)).copy_to(view(tile - area.tl())); });
    return view;
  }
  if (frame.size.width > area.width || frame.size.height > area.height) {
    return from_premultiplied(resized(read_known(picture, area), frame.size));
  }
  return from_premultiplied(shrunk(area.size(), frame.size, CV_32FC4, [&](cv::Range rows) {
    return read_known(picture, {area.x, area.y + rows.start, area.width, rows.size()});
  }));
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
  const View view = read_without_stand_ins(picture, frame);
  if (const cv::Rect gaps = cv::boundingRect(~view.known); !gaps.empty()) {
    const View near = view(padded(gaps, 4) & cv::Rect({}, frame.size));
    smooth_fill(near.color, as_weight(near.known)).copyTo(near.color);
  }
  return view;
}

cv::Mat resized(const cv::Mat& image, cv::Size size) {
  if (image.size() == size) return image.clone();
  const bool shrinks = size.width <= image.cols && size.height <= image.rows;
  if (shrinks && image.depth() == CV_32F && image.rows > 2 * size.height) {
    return shrunk(image.size(), size, image.type(), [&](cv::Range rows) { return image.rowRange(rows); });
  }
  cv::Mat result;
  cv::resize(image, result, size, 0, 0, shrinks ? cv::INTER_AREA : cv::INTER_CUBIC);
  return result;
}

View resized(const View& view, cv::Size size) {
  return {resized(view.color, size), resized(view.known, size) > 255 * least_known_share};
}

cv::Mat3f colors_of(const cv::Mat4f& pixels) {
  cv::Mat3f colors;
  cv::cvtColor(pixels, colors, cv::COLOR_RGBA2RGB);
  return colors;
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

cv::Mat clamped(const cv::Mat& image, double least, double most) { return cv::min(cv::max(image, least), most); }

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

cv::Rect stretched(cv::Rect area, cv::Size from, cv::Size to) {
  const auto at = [&](cv::Point point) {
    return cv::Point2d(1.0 * point.x * to.width / from.width, 1.0 * point.y * to.height / from.height);
  };
  const cv::Point2d start = at(area.tl());
  const cv::Point2d end = at(area.br());
  return {cv::Point(cvFloor(start.x), cvFloor(start.y)), cv::Point(cvCeil(end.x), cvCeil(end.y))};
}

cv::Point2f transformed(const cv::Matx33d& homography, cv::Point2f point) {
  const cv::Vec3d p = homography * cv::Vec3d(point.x, point.y, 1);
  return {static_cast<float>(p[0] / p[2]), static_cast<float>(p[1] / p[2])};
}

}  // namespace refpaint
