#include "core/plan/hole.h"

#include <cmath>
#include <opencv2/imgproc.hpp>

#include "core/error.h"
#include "core/imaging/blank.h"
#include "core/imaging/tiles.h"
#include "core/imaging/view.h"
#include "core/size_limits.h"

namespace refpaint {
namespace {

// Row by row of the disc, which takes time in proportion to its radius; cv::dilate's grows with its area.
cv::Mat1f dilated(const cv::Mat1f& image, int radius) {
  cv::Mat1f result = image.clone();
  cv::Mat1f widened = image.clone();
  int reach = 0;
  for (int dy = std::min(radius, image.rows - 1); dy >= 0; --dy) {
    const int needed = static_cast<int>(std::sqrt((radius * (radius + 1)) - (dy * dy)));
    if (needed > reach) cv::dilate(widened, widened, cv::Mat1b::ones(1, (2 * (needed - reach)) + 1));
    reach = needed;
    const cv::Range upper(0, image.rows - dy);
    const cv::Range lower(dy, image.rows);
    for (const auto& [to, from] : {std::pair(upper, lower), std::pair(lower, upper)}) {
      cv::Mat rows = result.rowRange(to);
      cv::max(rows, widened.rowRange(from), rows);
    }
  }
  return result;
}

}  // namespace

Selection grown(const Selection& selection, int radius, const Picture& photo) {
  const cv::Rect on_photo = selection.area & photo.bounds();
  check_selection_size(on_photo.size());
  const cv::Rect bounds =
      on_photo.empty() ? cv::Rect() : cv::boundingRect(selection.strength(on_photo - selection.area.tl()) > 0);
  if (bounds.empty()) throw Error("Nothing of the photo is selected: select the part to fill first.");

  const cv::Rect area = padded(bounds + on_photo.tl(), radius) & photo.bounds();
  const Selection result{area, blank(area.size(), CV_32F)};
  const auto grow = [&](cv::Rect tile) {
    const cv::Rect around = padded(tile, radius) & area;
    const cv::Mat1f strength = selection.over(around);
    if (!cv::hasNonZero(strength)) return;
    const cv::Mat1f target = result.strength(tile - area.tl());
    dilated(strength, radius)(tile - around.tl()).copyTo(target);
    cv::Mat1f alpha;
    cv::extractChannel(photo.read(tile), alpha, 3);
    strength(tile - around.tl()).copyTo(target, alpha < 0.5);
  };
  for_each_tile(area, grow, 300 + (8 * radius));
  return result;
}

Selection united(const std::vector<Selection>& selections) {
  cv::Rect area;
  for (const Selection& one : selections) area |= one.area;
  const cv::Mat1f strength = blank(area.size(), CV_32F);
  for (const Selection& one : selections) {
    if (one.area.empty()) continue;
    cv::Mat part = strength(one.area - area.tl());
    cv::max(part, cv::Mat(one.strength), part);
  }
  return {area, strength};
}

cv::Mat4f HoledPhoto::read(cv::Rect area) const {
  cv::Mat4f pixels = photo_->read(area);
  if (const cv::Rect shared = area & hole_.area; !shared.empty()) {
    pixels(shared - area.tl()).setTo(0, hole_.strength(shared - hole_.area.tl()) > 0);
  }
  return pixels;
}

}  // namespace refpaint
