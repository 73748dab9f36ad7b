#include "core/aligner.h"

#include <algorithm>

#include "core/compose/seams.h"
#include "core/parallel.h"

namespace refpaint {

Aligner::Aligner(const Picture& photo, std::vector<Reference> references, Align align)
    : references_(std::move(references)), align_(align) {
  if (references_.empty() || align_ == Align::none) return;
  Landmarks landmarks(photo);
  for (const Reference& reference : references_) {
    matches_.push_back(match_landmarks(landmarks, *reference.landmarks));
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

std::optional<Estimate> Aligner::estimate(const View& photo, const Island& island, Light light,
                                          bool with_alternative) const {
  if (references_.empty()) return std::nullopt;
  const Window glance(photo, island, 30'000);
  const Window window(photo, island, 160'000);
  struct Candidate {
    Shot shot;
    std::future<std::optional<Shot>> alternative;
  };
  std::vector<Candidate> candidates;
  for (std::size_t i = 0; i < references_.size(); ++i) {
    const auto starts = ranked(placements(i, island), *references_[i].picture, glance);
    if (starts.empty()) continue;
    const auto align_again = [&, i, start = starts[starts.size() > 1 ? 1 : 0]] {
      return with_alternative ? align_shot(references_[i], start, {photo, island, 50'000}, photo, light) : std::nullopt;
    };
    // Only the best reference's is needed, and that is known beforehand if there is just one.
    auto alternative =
        references_.size() == 1 ? meanwhile(align_again) : std::async(std::launch::deferred, align_again);
    if (const auto shot = align_shot(references_[i], starts[0], window, photo, light)) {
      candidates.push_back({*shot, std::move(alternative)});
    }
  }
  if (candidates.empty()) return std::nullopt;
  std::ranges::stable_sort(candidates, std::greater(), [](const Candidate& one) { return one.shot.agreement; });

  std::vector<View> views;
  std::vector<const Reference*> references;
  for (const auto& [shot, alternative] : candidates) {
    views.push_back(shot.picture);
    references.push_back(shot.reference);
  }
  auto& [best, alternative] = candidates.front();
  const auto [picture, source] = join_views(photo, views);
  Estimate estimate{picture, {}, references, source, best.matches, best.agreement};
  if (const auto second = alternative.get()) {
    estimate.alternative = {second->picture.color, second->picture.known & picture.known & (source == 0)};
  }
  return estimate;
}

}  // namespace refpaint
