#include "core/refine/inversion.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "core/imaging/smooth_fill.h"
#include "core/light/color_curves.h"
#include "core/refine/warp.h"

namespace refpaint {
namespace {

// Calls `visit(source, target, share)` for the four pixels around where each pixel lands.
void for_each_landing(const cv::Mat2f& flow, auto&& visit) {
  const cv::Rect inside({}, flow.size());
  for (int y = 0; y < flow.rows; ++y) {
    for (int x = 0; x < flow.cols; ++x) {
      const cv::Point2f landing = cv::Point2f(cv::Point(x, y)) + cv::Point2f(flow(y, x));
      const cv::Point corner(cvFloor(landing.x), cvFloor(landing.y));
      for (const cv::Point step : {cv::Point(0, 0), cv::Point(1, 0), cv::Point(0, 1), cv::Point(1, 1)}) {
        const cv::Point2f away = cv::Point2f(corner + step) - landing;
        if (!inside.contains(corner + step)) continue;
        visit(cv::Point(x, y), corner + step, (1 - std::abs(away.x)) * (1 - std::abs(away.y)));
      }
    }
  }
}

// When a camera moves, near things shift against far ones in one direction. Outside the hole the photo
// shows which of two colliding surfaces is in front, and each collision votes for that direction.
// The result's length, up to 1, says how clear the vote was.
cv::Vec2f motion_of_near_things(const cv::Mat2f& forward, const View& reference, const View& photo) {
  const View seen = displaced(photo, forward);
  const cv::Mat3f mismatch = ColorCurves(seen, reference, as_weight(seen.known))(reference.color) - seen.color;
  cv::Mat2i earlier(forward.size(), cv::Vec2i(-1, -1));
  cv::Vec2d votes;
  double turnout = 3;  // A few votes decide nothing.
  for_each_landing(forward, [&](cv::Point source, cv::Point target, float share) {
    if (share < 0.25F || photo.known(target) == 0 || reference.known(source) == 0) return;
    const cv::Point rival = std::exchange(earlier(target), cv::Vec2i(source));
    if (rival.x < 0) return;
    const cv::Vec2d lead = forward(source) - forward(rival);
    if (cv::norm(lead) < 2) return;
    const double advantage = cv::norm(mismatch(rival)) - cv::norm(mismatch(source));
    votes += advantage * cv::normalize(lead);
    turnout += std::abs(advantage);
  });
  return votes / turnout;
}

}  // namespace

Alignment invert(const cv::Mat2f& forward, const View& reference, const View& photo) {
  const cv::Vec2f nearward = 3.0F * motion_of_near_things(forward, reference, photo);
  cv::Mat1f nearest(forward.size(), -FLT_MAX);
  for_each_landing(forward, [&](cv::Point source, cv::Point target, float /*share*/) {
    nearest(target) = std::max(nearest(target), nearward.dot(forward(source)));
  });
  cv::Mat2f sum(forward.size(), cv::Vec2f());
  cv::Mat1f total(forward.size(), 0.0F);
  for_each_landing(forward, [&](cv::Point source, cv::Point target, float share) {
    const float weight = share * std::exp(nearward.dot(forward(source)) - nearest(target));
    sum(target) -= weight * forward(source);
    total(target) += weight;
  });
  const cv::Mat1b reached = total > 1e-4;
  const cv::Mat2f flow = smooth_fill(weighted(sum, 1 / cv::max(total, 1e-4)), as_weight(reached));
  // Narrow gaps close unseen, and those at the border show what lies beyond the window.
  cv::Mat1b hidden = ~reached & displaced(reference, flow).known;
  cv::morphologyEx(hidden, hidden, cv::MORPH_OPEN, cv::Mat1b::ones(7, 7));
  cv::dilate(hidden, hidden, cv::Mat1b::ones(3, 3));  // Its far side has a fringe of the nearer surface.
  // The small steps between cells are smoothed away, and the large ones between surfaces stay sharp.
  cv::Mat2f smoothed = blurred(flow, 1.5);
  flow.copyTo(smoothed, squared_length(smoothed - flow) > 1);
  return {smoothed, hidden};
}

}  // namespace refpaint
