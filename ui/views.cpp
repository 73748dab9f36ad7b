#include "ui/views.h"

#include <opencv2/imgproc.hpp>

#include "core/pixel_format.h"

namespace refpaint {
namespace {

// The rectangle of this shape that holds `area` with some room, as far as the photo reaches.
Frame framed(cv::Rect area, cv::Rect photo, cv::Size size) {
  const double scale = std::min({size.width / 1.3 / area.width, size.height / 1.3 / area.height, 4.0});
  const cv::Size seen(std::min(cvCeil(size.width / scale), photo.width),
                      std::min(cvCeil(size.height / scale), photo.height));
  const cv::Point corner = ((area.tl() + area.br()) / 2) - (cv::Point(seen) / 2);
  const cv::Rect shown(
      {std::clamp(corner.x, 0, photo.width - seen.width), std::clamp(corner.y, 0, photo.height - seen.height)}, seen);
  return Frame::scaled(shown, std::min(1.0 * size.width / seen.width, 1.0 * size.height / seen.height));
}

cv::Mat3b for_display(const cv::Mat3f& colors, const Babl* format) {
  cv::Mat4f opaque;
  cv::cvtColor(colors, opaque, cv::COLOR_RGB2RGBA);
  return converted(opaque, format, babl_format("R'G'B' u8"), CV_8UC3);
}

}  // namespace

Views render_views(const Task& task, const Fill* fill, cv::Size size) {
  const LayerPicture& photo = *task.photo;
  const cv::Rect area = fill != nullptr ? fill->mask.area - photo.offset() : task.selection.area;
  const cv::Rect selected = fill != nullptr ? cv::boundingRect(fill->mask.strength > 0) + area.tl() : area;
  const Frame frame = framed(selected, photo.bounds(), size);
  View original = read_view(photo, frame);
  const cv::Scalar nothing = cv::Scalar::all(0.5);
  const cv::Mat3b plain = for_display(original.color.setTo(nothing, ~original.known), photo.format());
  if (fill == nullptr) return {plain, plain, plain, plain};

  // One of the fill's pictures, in the frame.
  const auto placed = [&](const cv::Mat& image) {
    const cv::Rect shared = area & frame.area;
    const auto at = [&](cv::Point point) { return cv::Point(cv::Point2d(point - frame.area.tl()) * frame.scale()); };
    const cv::Rect place = cv::Rect(at(shared.tl()), at(shared.br())) & cv::Rect({}, frame.size);
    cv::Mat result = cv::Mat::zeros(frame.size, image.type());
    if (!place.empty()) resized(image(shared - area.tl()), place.size()).copyTo(result(place));
    return result;
  };
  const auto over = [&](const cv::Mat3f& below, const cv::Mat4f& above, const cv::Mat1f& mask) -> cv::Mat3f {
    cv::Mat1f alpha;
    cv::extractChannel(above, alpha, 3);
    // Premultiplied, since what is transparent is black.
    return weighted(below, 1 - alpha.mul(mask)) + weighted(colors_of(above), mask);
  };
  const cv::Mat1f mask = clamped(placed(fill->mask.strength));
  const cv::Mat3f result = over(original.color, placed(fill->layer), mask);
  const cv::Mat3f aligned =
      over({frame.size, cv::Vec3f::all(0.5F)}, cv::Mat4f(placed(fill->aligned)) / 255, {frame.size, 1});
  // Blue and orange stay apart for colour-blind eyes.
  cv::Mat3f tint(frame.size, cv::Vec3f(0.1F, 0.45F, 1));
  tint.setTo(cv::Scalar(1, 0.55, 0), placed(fill->synthesized) > 127);
  const cv::Mat3f sources = result + weighted(tint - result, mask / 2);
  return {for_display(result, photo.format()), plain, for_display(aligned, photo.format()),
          for_display(sources, photo.format())};
}

std::string summary_of(const Report& report, const Task& task) {
  if (report.method == Method::network_only) return phrase("The network alone has painted the fill.");
  if (task.references.empty()) return phrase("With no reference, the fill is made up from its surroundings.");
  if (!report.is_matched()) {
    return phrase(
        "The reference does not match here. Try another shot, or move it into place and set Align to “As placed by "
        "hand”.");
  }
  if (!report.notes.empty()) return report.notes[0];
  cv::Vec3d sum;
  for (const IslandReport& island : report.islands) sum += island.pixels * cv::Vec3d(island.real, island.confidence, 1);
  const int percent = cvFloor((100 * sum[0] / sum[2]) + 0.01);
  if (percent < 80) {
    // xgettext: no-c-format
    return phrase("Only {0}% of the fill is real. Another shot in a layer group may show the rest.", percent);
  }
  if (sum[1] / sum[2] < 0.25)
    return phrase("Poor match: look closely. A shot from nearer the same spot would do better.");
  // xgettext: no-c-format
  return phrase("Good match: {0}% of the fill is real.", percent);
}

}  // namespace refpaint
