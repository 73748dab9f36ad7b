#include "core/aligner.h"

#include <algorithm>
#include <span>

#include "core/imaging/agreement.h"
#include "core/light/color_curves.h"
#include "core/light/membrane.h"
#include "core/light/sharpness.h"
#include "core/refine/flow.h"
#include "core/refine/warp.h"

namespace refpaint {
namespace {

// An island's window, reduced to about this many pixels.
struct Window {
  Window(const View& full_size, const Island& island, double pixels)
      : frame(Frame::within(island.window, pixels)),
        photo(resized(full_size, frame.size)),
        hole(resized(island.over(island.window), frame.size) > 0),
        ring(ring_around(hole)) {}

  Frame frame;
  View photo;
  cv::Mat1b hole;
  cv::Mat1f ring;
};

// The placement that agrees best with the photo around the hole.
std::optional<Placement> choose(const std::vector<Placement>& placements, const Picture& reference,
                                const Window& window) {
  std::optional<Placement> best;
  double best_score = -1;
  for (const Placement& placement : placements) {
    const View warped = ReferencePart(reference, placement.reference_from_photo, window.frame).warp();
    const double shown = cv::mean(warped.known, window.hole)[0] / 255;
    const double score = Agreement(window.photo, warped).score(window.ring) * std::sqrt(shown);
    if (shown > 0 && score > best_score) std::tie(best, best_score) = std::pair(placement, score);
  }
  return best;
}

// Flow can bend any picture into some agreement, so the fewer the matches, the more is asked.
bool is_convincing(int matches, double agreement) { return matches >= 25 || agreement > (matches >= 10 ? 0.3 : 0.55); }

// A clear sky has nothing to correlate, and that is where users place a reference by hand.
bool has_same_colors(const Window& window, const View& aligned) {
  const cv::Mat1f weight = window.ring.mul(as_weight(window.photo.known & aligned.known));
  return squared_length(window.photo.color - aligned.color).dot(weight) < 0.01 * cv::sum(weight)[0];
}

// `aligned` is the estimate at the window's size, and `photo` is at the estimate's.
void match_light(Estimate& estimate, View aligned, const Window& window, const View& photo, Light light) {
  if (light == Light::as_shot) return;
  constexpr double far_weight = 0.03;  // The hole may hold colours that its rim lacks.
  const ColorCurves curves(window.photo, aligned, window.ring + far_weight);
  estimate.prealigned.color = curves(estimate.prealigned.color);
  estimate.picture.color = curves(estimate.picture.color);
  if (light == Light::curves) return;
  estimate.picture.color = match_sharpness(photo, estimate.picture, resized(window.ring, photo.size()));
  aligned.color = resized(estimate.picture.color, window.frame.size);
  estimate.picture.color += resized(membrane(window.photo, aligned), photo.size());
}

std::optional<Estimate> refine(const Reference& reference, const Placement& placement, const Window& window,
                               const View& photo, Light light) {
  const ReferencePart part(*reference.picture, placement.reference_from_photo, window.frame);
  const View prealigned = part.warp();
  const auto [flow, hidden] = refine_alignment(window.photo, prealigned);
  View aligned = part.warp(flow);
  const double agreement = Agreement(window.photo, aligned).score(window.ring);
  if (!is_convincing(placement.matches, agreement) && !(placement.is_by_hand && has_same_colors(window, aligned)))
    return std::nullopt;

  Estimate estimate{aligned, prealigned, &reference, placement.matches, agreement};
  if (photo.size() != window.frame.size) {
    estimate.picture =
        ReferencePart(*reference.picture, placement.reference_from_photo, Frame::full_size(window.frame.area))
            .warp(resized_flow(flow, photo.size()));
  }
  aligned.known &= ~hidden;
  estimate.picture.known &= resized(hidden, photo.size()) < 128;
  match_light(estimate, aligned, window, photo, light);
  return estimate;
}

}  // namespace

Aligner::Aligner(const Picture& photo, std::vector<Reference> references, Align align)
    : references_(std::move(references)), align_(align) {
  if (references_.empty() || align_ == Align::none) return;
  const Features photo_features = find_features(photo);
  for (const Reference& reference : references_) {
    matches_.push_back(match_features(photo_features, find_features(*reference.picture)));
  }
}

std::vector<Placement> Aligner::placements(std::size_t reference, const Island& island) const {
  const cv::Point2d offset = references_[reference].offset;
  const Placement as_placed{{1, 0, -offset.x, 0, 1, -offset.y, 0, 0, 1}, 0, align_ == Align::none};
  if (align_ == Align::none) return {as_placed};
  std::vector<Placement> found = propose_placements(matches_[reference], island);
  if (found.empty()) found.push_back(as_placed);  // Shots from a tripod need no features.
  return found;
}

std::optional<Estimate> Aligner::estimate(const View& photo, const Island& island, Light light) const {
  if (references_.empty()) return std::nullopt;
  const Window glance(photo, island, 30'000);
  const Window window(photo, island, 220'000);
  std::vector<Estimate> estimates;
  for (std::size_t i = 0; i < references_.size(); ++i) {
    const auto placement = choose(placements(i, island), *references_[i].picture, glance);
    if (!placement) continue;
    if (auto found = refine(references_[i], *placement, window, photo, light)) estimates.push_back(*found);
  }
  if (estimates.empty()) return std::nullopt;

  std::ranges::stable_sort(estimates, std::greater(), &Estimate::agreement);
  View& best = estimates.front().picture;
  for (const Estimate& other : std::span(estimates).subspan(1)) {
    other.picture.color.copyTo(best.color, other.picture.known & ~best.known);
    best.known |= other.picture.known;
  }
  return estimates.front();
}

}  // namespace refpaint
