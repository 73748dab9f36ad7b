#include "core/shot.h"

#include <algorithm>
#include <map>

#include "core/compose/strangers.h"
#include "core/imaging/agreement.h"
#include "core/imaging/tiles.h"
#include "core/light/membrane.h"
#include "core/refine/flow.h"

namespace refpaint {
namespace {

// Flow can bend any picture into some agreement, so the fewer the matches, the more is asked.
bool is_convincing(int matches, double agreement) { return matches >= 25 || agreement > (matches >= 10 ? 0.3 : 0.55); }

// A clear sky has nothing to correlate, and that is where users place a reference by hand.
bool has_same_colors(const Window& window, const View& aligned) {
  const cv::Mat1f weight = window.ring.mul(as_weight(window.photo.known & aligned.known));
  return squared_length(window.photo.color - aligned.color).dot(weight) < 0.01 * cv::sum(weight)[0];
}

}  // namespace

std::vector<Placement> ranked(const std::vector<Placement>& placements, const Picture& reference,
                              const Window& window) {
  std::map<double, Placement, std::greater<>> by_score;  // Which also drops repeats.
  for (const Placement& placement : placements) {
    const View warped = Warp{&reference, placement.reference_from_photo, window.frame.area, {}}(window.frame.size);
    const double shown = cv::mean(warped.known, window.hole)[0] / 255;
    if (shown > 0) by_score.emplace(Agreement(window.photo, warped).score(window.ring) * std::sqrt(shown), placement);
  }
  std::vector<Placement> best_first;
  best_first.reserve(by_score.size());
  for (const auto& [score, placement] : by_score) best_first.push_back(placement);
  return best_first;
}

std::optional<Shot> Shot::align(const Reference& reference, const Placement& placement, const Window& window,
                                Light light) {
  Shot shot(reference, placement, window);
  const bool is_taken_on_trust = placement.is_by_hand && has_same_colors(window, shot.aligned_);
  if (!is_convincing(shot.matches_, shot.agreement_) && !is_taken_on_trust) return std::nullopt;
  shot.blend_in(window, light);
  return shot;
}

Shot::Shot(const Reference& reference, const Placement& placement, const Window& window)
    : reference_(&reference),
      matches_(placement.matches),
      warp_{reference.picture, placement.reference_from_photo, window.frame.area, {}} {
  const auto [flow, hidden] = refine_alignment(window.photo, warp_(window.frame.size));
  warp_.flow = flow;
  aligned_ = warp_(window.frame.size);
  agreement_ = Agreement(window.photo, aligned_).score(window.ring);
  aligned_.known &= ~hidden;
}

void Shot::blend_in(const Window& window, Light light) {
  constexpr double far_weight = 0.03;  // The hole may hold colours that its rim lacks.
  const ColorCurves curves(window.photo, aligned_, window.ring + far_weight);
  const cv::Mat3f relit = curves(aligned_.color);
  aligned_.known &= ~find_strangers(window.photo, {relit, aligned_.known}, window.hole);
  if (light == Light::as_shot) return;
  curves_ = curves;
  if (light == Light::curves) return;
  const cv::Rect area = window.frame.area;
  softening_ = match_sharpness(
      area.size(), [&](cv::Rect part) { return read_view(*window.picture, Frame::full_size(part + area.tl())); },
      [&](cv::Rect part) { return render(area.size(), part); },
      window.ring.mul(as_weight(window.photo.known & aligned_.known)));
  membrane_ = membrane(window.photo, {softening_(relit, window.frame.scale()), aligned_.known});
}

View Shot::render(cv::Size size, cv::Rect part) const {
  const cv::Rect around = padded(part, softening_.sigma > 0 ? Softening::reach : 0) & cv::Rect({}, size);
  View view = warp_(size, around);
  // Stand-ins that a part makes for itself would not meet its neighbours'.
  if (cv::hasNonZero(~view.known)) enlarged_part(aligned_.color, size, around).copyTo(view.color, ~view.known);
  view.known &= enlarged_part(aligned_.known, size, around) > 127;
  if (curves_) view.color = (*curves_)(view.color);
  view.color = softening_(view.color, Frame{warp_.window, size}.scale());
  if (!membrane_.empty()) view.color += enlarged_part(membrane_, size, around);
  return view(part - around.tl());
}

}  // namespace refpaint
