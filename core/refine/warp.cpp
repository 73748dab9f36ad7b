#include "core/refine/warp.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "core/imaging/tiles.h"
#include "core/prealign/homography.h"

namespace refpaint {
namespace {

cv::Mat2f positions(cv::Size size, const cv::Mat2f& flow) {
  cv::Mat2f map(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) map(y, x) = cv::Vec2i(x, y);
  }
  if (!flow.empty()) map += flow;
  return map;
}

cv::Mat2f mapped(const cv::Mat2f& map, const cv::Matx33d& homography) {
  cv::Mat2f result;
  cv::perspectiveTransform(map, result, homography);
  return result;
}

cv::Rect extent_of(const cv::Mat2f& map) {
  constexpr double far = 1e8;  // Near a horizon, positions would overflow a rectangle.
  return cv::boundingRect(clamped(map, -far, far).reshape(2, 1));
}

cv::Mat sampled(const cv::Mat& image, const cv::Mat2f& map) {
  cv::Mat result;
  cv::remap(image, result, map, cv::noArray(), cv::INTER_CUBIC, cv::BORDER_REPLICATE);
  return result;
}

cv::Mat1b sampled_mask(const cv::Mat1b& mask, const cv::Mat2f& map) {
  cv::Mat1b result;
  cv::remap(mask, result, map, cv::noArray(), cv::INTER_NEAREST, cv::BORDER_CONSTANT);
  return result;
}

View sampled(const View& view, const cv::Mat2f& map) {
  return {sampled(view.color, map), sampled_mask(view.known, map)};
}

}  // namespace

View Warp::operator()(cv::Size size, cv::Rect part) const {
  const Frame frame{window, size};
  const cv::Mat2f map =
      mapped(positions(part.size(), flow.empty() ? flow : enlarged_flow(flow, size, part)),
             reference_from_photo * frame.picture_from_frame() * Frame::full_size(part).picture_from_frame());
  // Interpolation alone would alias a reference that is much finer than the frame.
  const double step = magnification(reference_from_photo, cv::Point2f(window.tl() + window.br()) / 2) / frame.scale();
  const double scale = step > 1.3 ? 1.1 / step : 1;
  const cv::Rect area = padded(extent_of(map), cvCeil(4 / scale)) & reference->bounds();
  if (area.empty()) return View::unknown(part.size());
  const Frame source = Frame::scaled(area, scale);
  return sampled(read_view(*reference, source), mapped(map, source.picture_from_frame().inv()));
}

cv::Mat displaced(const cv::Mat& image, const cv::Mat2f& flow) { return sampled(image, positions(flow.size(), flow)); }

View displaced(const View& view, const cv::Mat2f& flow) { return sampled(view, positions(flow.size(), flow)); }

Gray displaced(const Gray& view, const cv::Mat2f& flow) {
  const cv::Mat2f map = positions(flow.size(), flow);
  return {sampled(view.values, map), sampled_mask(view.known, map)};
}

cv::Mat2f enlarged_flow(const cv::Mat2f& flow, cv::Size size, cv::Rect part) {
  const cv::Scalar stretch(static_cast<double>(size.width) / flow.cols, static_cast<double>(size.height) / flow.rows);
  cv::Mat2f result;
  cv::multiply(enlarged_part(flow, size, part), stretch, result);
  return result;
}

}  // namespace refpaint
