#include "core/refine/warp.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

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
    : frame_size_(frame.size) {
  const cv::Rect2f window = frame.area;
  std::vector<cv::Point2f> corners = {window.tl(), window.br(), {window.x, window.br().y}, {window.br().x, window.y}};
  cv::perspectiveTransform(corners, corners, reference_from_photo);
  const cv::Rect needed = cv::boundingRect(corners);
  cv::Rect area = padded(needed, 4 + (std::min(needed.width, needed.height) / 4)) & reference.bounds();
  if (area.empty()) area = {-1, -1, 1, 1};  // One unknown pixel.

  // Interpolation alone would alias a reference that is much finer than the frame.
  const double step = magnification(reference_from_photo, (window.tl() + window.br()) / 2) / frame.scale();
  const Frame source = Frame::scaled(area, step > 1.3 ? 1.1 / step : 1);
  part_ = read_view(reference, source);
  part_from_frame_ = source.picture_from_frame().inv() * reference_from_photo * frame.picture_from_frame();
}

View ReferencePart::warp(const cv::Mat2f& flow) const {
  cv::Mat2f map = positions(frame_size_, flow);
  cv::perspectiveTransform(map, map, part_from_frame_);
  return sampled(part_, map);
}

cv::Mat displaced(const cv::Mat& image, const cv::Mat2f& flow) { return sampled(image, positions(flow.size(), flow)); }

View displaced(const View& view, const cv::Mat2f& flow) { return sampled(view, positions(flow.size(), flow)); }

cv::Mat2f resized_flow(const cv::Mat2f& flow, cv::Size size) {
  cv::Mat2f result;
  cv::resize(flow, result, size, 0, 0, cv::INTER_LINEAR);
  cv::multiply(result,
               cv::Scalar(static_cast<double>(size.width) / flow.cols, static_cast<double>(size.height) / flow.rows),
               result);
  return result;
}

}  // namespace refpaint
