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

std::optional<Estimate> Aligner::estimate(const Window& window, const Island& island, Light light,
                                          bool with_second_try) const {
  const Window glance = window.reduced(Window::glance);
  struct Candidate {
    Shot shot;
    std::future<std::optional<Shot>> second_try;
  };
  std::vector<Candidate> candidates;
  for (std::size_t i = 0; i < references_.size(); ++i) {
    const auto starts = ranked(placements(i, island), *references_[i].picture, glance);
    if (starts.empty()) continue;
    const auto align_again = [&, i, start = starts[starts.size() > 1 ? 1 : 0]] {
      return with_second_try ? Shot::align(references_[i], start, window.reduced(50'000), light) : std::nullopt;
    };
    // Only the best reference's is needed, and that is known beforehand if there is just one.
    auto second_try = references_.size() == 1 ? meanwhile(align_again) : std::async(std::launch::deferred, align_again);
    if (const auto shot = Shot::align(references_[i], starts[0], window, light)) {
      candidates.push_back({*shot, std::move(second_try)});
    }
  }
  if (candidates.empty()) return std::nullopt;
  std::ranges::stable_sort(candidates, std::greater(), [](const Candidate& one) { return one.shot.agreement(); });

  Estimate estimate{{}, cv::Mat1b(1, 1, uchar{0}), candidates[0].second_try.get()};
  for (const Candidate& candidate : candidates) estimate.shots.push_back(candidate.shot);
  if (candidates.size() == 1) return estimate;
  std::vector<View> views;
  views.reserve(candidates.size());
  for (const Shot& shot : estimate.shots) views.push_back(shot.render(glance.frame.size, {{}, glance.frame.size}));
  estimate.sources = choose_sources(glance.photo, views);
  return estimate;
}

}  // namespace refpaint
