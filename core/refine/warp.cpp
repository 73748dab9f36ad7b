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

View sampled(const View& view, const cv::Mat2f& map) {
  cv::Mat1b known;
  cv::remap(view.known, known, map, cv::noArray(), cv::INTER_NEAREST, cv::BORDER_CONSTANT);
  return {sampled(view.color, map), known};
}

}  // namespace

ReferencePart::ReferencePart(const Picture& reference, const cv::Matx33d& reference_from_photo, const Frame& frame)
    : reference_(&reference), reference_from_photo_(reference_from_photo), frame_(frame) {
  const cv::Rect2f window = frame.area;
  std::vector<cv::Point2f> corners = {window.tl(), window.br(), {window.x, window.br().y}, {window.br().x, window.y}};
  cv::perspectiveTransform(corners, corners, reference_from_photo);
  const cv::Rect needed = cv::boundingRect(corners);
  const Frame source = source_frame(padded(needed, 4 + (std::min(needed.width, needed.height) / 4)), frame.scale());
  part_ = read_view(reference, source);
  part_from_frame_ = source.picture_from_frame().inv() * reference_from_photo * frame.picture_from_frame();
}

Frame ReferencePart::source_frame(cv::Rect needed, double scale) const {
  const cv::Rect area = needed & reference_->bounds();
  if (area.empty()) return Frame::full_size({-1, -1, 1, 1});  // One unknown pixel.
  // Interpolation alone would alias a reference that is much finer than the view.
  const double step =
      magnification(reference_from_photo_, cv::Point2f(frame_.area.tl() + frame_.area.br()) / 2) / scale;
  return Frame::scaled(area, step > 1.3 ? 1.1 / step : 1);
}

View ReferencePart::warp(const cv::Mat2f& flow) const {
  return sampled(part_, mapped(positions(frame_.size, flow), part_from_frame_));
}

View ReferencePart::warp_at_full_size(const cv::Mat2f& flow) const {
  const View reduced = warp(flow);
  const cv::Size size = frame_.area.size();
  if (size == frame_.size) return reduced;
  const View full{cv::Mat3f(size), cv::Mat1b(size)};
  for_each_tile({{}, size}, [&](cv::Rect tile) {
    const cv::Mat2f map =
        mapped(positions(tile.size(), enlarged_flow(flow, size, tile)),
               reference_from_photo_ * Frame::full_size(tile + frame_.area.tl()).picture_from_frame());
    const Frame source = source_frame(padded(extent_of(map), 16), 1);
    const View part = sampled(read_view(*reference_, source), mapped(map, source.picture_from_frame().inv()));
    // Stand-ins that a tile makes for itself would not meet its neighbours'.
    if (cv::hasNonZero(~part.known)) enlarged_part(reduced.color, size, tile).copyTo(part.color, ~part.known);
    part.copy_to(full(tile));
  });
  return full;
}

cv::Mat displaced(const cv::Mat& image, const cv::Mat2f& flow) { return sampled(image, positions(flow.size(), flow)); }

View displaced(const View& view, const cv::Mat2f& flow) { return sampled(view, positions(flow.size(), flow)); }

cv::Mat2f enlarged_flow(const cv::Mat2f& flow, cv::Size size, cv::Rect part) {
  const cv::Scalar stretch(static_cast<double>(size.width) / flow.cols, static_cast<double>(size.height) / flow.rows);
  cv::Mat2f result;
  cv::multiply(enlarged_part(flow, size, part), stretch, result);
  return result;
}

}  // namespace refpaint
