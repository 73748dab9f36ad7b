#include "core/shot.h"

#include <algorithm>
#include <map>

#include "core/compose/strangers.h"
#include "core/imaging/agreement.h"
#include "core/imaging/tiles.h"
#include "core/light/color_curves.h"
#include "core/light/membrane.h"
#include "core/light/sharpness.h"
#include "core/refine/flow.h"
#include "core/refine/warp.h"

namespace refpaint {
namespace {

// Flow can bend any picture into some agreement, so the fewer the matches, the more is asked.
bool is_convincing(int matches, double agreement) { return matches >= 25 || agreement > (matches >= 10 ? 0.3 : 0.55); }

// A clear sky has nothing to correlate, and that is where users place a reference by hand.
bool has_same_colors(const Window& window, const View& aligned) {
  const cv::Mat1f weight = window.ring.mul(as_weight(window.photo.known & aligned.known));
  return squared_length(window.photo.color - aligned.color).dot(weight) < 0.01 * cv::sum(weight)[0];
}

// `aligned` is `picture` at the window's size, and `photo` is at full size.
void blend_in(View& picture, View aligned, const Window& window, const View& photo, Light light) {
  constexpr double far_weight = 0.03;  // The hole may hold colours that its rim lacks.
  const ColorCurves curves(window.photo, aligned, window.ring + far_weight);
  aligned.known &= ~find_strangers(window.photo, {curves(aligned.color), aligned.known}, window.hole);
  picture.known &= resized(aligned.known, photo.size()) > 127;
  if (light == Light::as_shot) return;
  const cv::Rect whole({}, photo.size());
  for_each_tile(whole, [&](cv::Rect tile) { curves(picture.color(tile)).copyTo(picture.color(tile)); });
  if (light == Light::curves) return;
  picture.color = match_sharpness(photo, picture, window.ring.mul(as_weight(window.photo.known & aligned.known)));
  const cv::Mat3f change = membrane(window.photo, {resized(picture.color, window.frame.size), aligned.known});
  for_each_tile(whole, [&](cv::Rect tile) { picture.color(tile) += enlarged_part(change, whole.size(), tile); });
}

}  // namespace

Window::Window(const View& full_size, const Island& island, double pixels)
    : frame(Frame::within(island.window, pixels)),
      photo(resized(full_size, frame.size)),
      hole(resized(island.over(island.window), frame.size) > 0),
      ring(ring_around(hole)) {}

std::vector<Placement> ranked(const std::vector<Placement>& placements, const Picture& reference,
                              const Window& window) {
  std::map<double, Placement, std::greater<>> by_score;  // Which also drops repeats.
  for (const Placement& placement : placements) {
    const View warped = ReferencePart(reference, placement.reference_from_photo, window.frame).warp();
    const double shown = cv::mean(warped.known, window.hole)[0] / 255;
    if (shown > 0) by_score.emplace(Agreement(window.photo, warped).score(window.ring) * std::sqrt(shown), placement);
  }
  std::vector<Placement> best_first;
  best_first.reserve(by_score.size());
  for (const auto& [score, placement] : by_score) best_first.push_back(placement);
  return best_first;
}

std::optional<Shot> align_shot(const Reference& reference, const Placement& placement, const Window& window,
                               const View& photo, Light light) {
  const ReferencePart part(*reference.picture, placement.reference_from_photo, window.frame);
  const auto [flow, hidden] = refine_alignment(window.photo, part.warp());
  View aligned = part.warp(flow);
  const double agreement = Agreement(window.photo, aligned).score(window.ring);
  if (!is_convincing(placement.matches, agreement) && !(placement.is_by_hand && has_same_colors(window, aligned))) {
    return std::nullopt;
  }

  Shot shot{&reference, part.warp_at_full_size(flow), placement.matches, agreement};
  aligned.known &= ~hidden;
  blend_in(shot.picture, aligned, window, photo, light);
  return shot;
}

}  // namespace refpaint
