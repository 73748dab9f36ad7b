#include "core/advice.h"

#include <algorithm>
#include <map>
#include <opencv2/imgproc.hpp>

#include "core/imaging/agreement.h"
#include "core/plan/hole.h"
#include "core/refine/warp.h"
#include "core/text.h"

namespace refpaint {
namespace {

// `shown` covers the island's window, reduced.
bool shows_same_thing(const Picture& photo, const Island& island, const View& shown) {
  const Frame frame{island.window, shown.size()};
  const View whole = read_view(photo, frame);
  const cv::Mat1b hole = resized(island.over(island.window), frame.size) > 127;
  cv::Mat1b differs = (novelty(whole, shown, 1) > 0.1) | ~whole.known;
  cv::morphologyEx(differs, differs, cv::MORPH_OPEN, cv::Mat1b::ones(2, 2));
  // A faint thing, such as a watermark, differs little but does not correlate.
  return cv::mean(differs, hole)[0] < 0.005 * 255 && Agreement(whole, shown).score(as_weight(hole)) > 0.85;
}

// From 0 to 1.
double rating(const Picture& photo, Landmarks& of_photo, const Island& island, const Window& glance,
              const Reference& reference) {
  const auto starts =
      ranked(propose_placements(match_landmarks(of_photo, *reference.landmarks), island), *reference.picture, glance);
  if (starts.empty()) return 0;
  const View shown = Warp{reference.picture, starts[0].reference_from_photo, island.window, {}}(glance.frame.size);
  const double agreement = std::max(0.0, Agreement(glance.photo, shown).score(glance.ring));
  const double match =
      (agreement + std::min(starts[0].matches / 50.0, 1.0)) / 2 * cv::mean(shown.known, glance.hole)[0] / 255;
  // A copy of the photo matches best of all, and is of no use.
  return shows_same_thing(photo, island, shown) ? match / 4 : match;
}

}  // namespace

void note_same_thing(Report& report, const Picture& photo, const Island& island, const Estimate& estimate) {
  const std::string note =
      phrase("'{0}' shows the same thing in the selection, so little changes: use a shot without it.",
             estimate.shots[0].reference().name);
  const cv::Size glance = Frame::within(island.window, Window::glance).size;
  if (std::ranges::count(report.notes, note) == 0 && shows_same_thing(photo, island, estimate.picture(glance))) {
    report.notes.push_back(note);
  }
}

std::size_t best_choice(const Picture& photo, const Selection& selection,
                        const std::vector<std::vector<Reference>>& choices, const std::stop_token& stop) {
  const HoledPhoto holed(photo, grown(selection, 0, photo));
  const Island island = std::ranges::max(find_islands(holed.hole(), photo.size()), {},
                                         [](const Island& one) { return one.bounds.area(); });
  const Window glance(holed, island, Window::glance);
  Landmarks landmarks(holed);
  std::map<const Picture*, double> ratings;
  std::vector<double> scores;
  for (const std::vector<Reference>& shots : choices) {
    cv::Vec2d best_and_sum;
    for (const Reference& shot : shots) {
      if (stop.stop_requested()) return 0;
      if (!ratings.contains(shot.picture)) ratings[shot.picture] = rating(photo, landmarks, island, glance, shot);
      best_and_sum = {std::max(best_and_sum[0], ratings[shot.picture]), best_and_sum[1] + ratings[shot.picture]};
    }
    scores.push_back(best_and_sum.dot({1, 0.01}));  // Further shots can only help.
  }
  return std::ranges::max_element(scores) - scores.begin();
}

}  // namespace refpaint
