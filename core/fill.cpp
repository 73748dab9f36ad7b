#include "core/fill.h"

#include <omp.h>

#include <algorithm>

#include "core/advice.h"
#include "core/error.h"
#include "core/imaging/tiles.h"
#include "core/patch.h"
#include "core/plan/hole.h"
#include "core/plan/shadows.h"
#include "core/size_limits.h"

namespace refpaint {
namespace {

Selection with_shadows(const HoledPhoto& photo, const Aligner& aligner) {
  Selection hole = photo.hole();
  for (const Island& tight : find_islands(hole, photo.size())) {
    const Island island = with_room_for_shadow(tight, photo.size());
    const View window = island.read_window(photo);
    if (const auto estimate = aligner.estimate(window, island, Light::curves)) {
      hole = united(hole, find_shadow(island, window, estimate->picture));
    }
  }
  return hole;
}

Fill empty_fill(const Selection& hole, const std::vector<Island>& islands) {
  cv::Rect area;
  for (const Island& island : islands) area |= island.window;
  Fill result{cv::Mat4f::zeros(area.size()),
              {area, hole.over(area)},
              {},
              cv::Mat4b::zeros(area.size()),
              cv::Mat1b::zeros(area.size())};
  result.report.islands.resize(islands.size());
  return result;
}

// Windows overlap, but none paints over another island's hole: that is unknown to it.
void add_patch(Fill& result, std::size_t index, const Island& island, const Patch& patch) {
  const cv::Rect place = island.window - result.mask.area.tl();
  for_each_tile({{}, place.size()}, [&](cv::Rect tile) {
    patch.picture(tile).rgba().copyTo(result.layer(tile + place.tl()), patch.picture.known(tile));
    if (patch.aligned.color.empty()) return;
    cv::Mat4b bytes;
    patch.aligned(tile).rgba().convertTo(bytes, CV_8U, 255);
    bytes.copyTo(result.aligned(tile + place.tl()), patch.aligned.known(tile));
  });
  result.synthesized(place).setTo(255, patch.synthesized);
  IslandReport& report = result.report.islands[index] = patch.report;
  report.bounds = island.bounds;
  report.pixels = cv::countNonZero(island.pixels);
}

void judge_unmatched(Report& report, std::size_t unmatched, const std::vector<Reference>& references,
                     Unmatched policy) {
  if (references.empty() || unmatched == 0) return;
  if (unmatched < report.islands.size()) {
    report.notes.push_back(phrase("No reference shows {0} of the selection's {1} parts, so their fill is invented.",
                                  unmatched, report.islands.size()));
    return;
  }
  const std::string cause =
      references.size() == 1
          ? phrase("The reference '{0}' does not match the photo around the selection", references[0].name)
          : phrase("None of the references matches the photo around the selection");
  if (policy == Unmatched::fail) {
    throw Error("{0}: use a shot that shows that place, or set 'unmatched' to 'invent'.", cause);
  }
  report.notes.push_back(phrase("{0}, so the fill is invented.", cause));
}

}  // namespace

void Filler::prepare(const Options& options) {
  if (options.method != Method::align_only && !(network_ && network_->suits(options))) network_.emplace(options);
}

Fill Filler::fill(const Picture& photo, const Selection& selection, const std::vector<Reference>& references,
                  const Options& options, const Progress& progress) {
  check_reference_count(references.size());
  omp_set_num_threads(1);  // BLAS has little to do here, and its idle threads would spin beside OpenCV's.
  prepare(options);
  const NetworkLoader* network = options.method != Method::align_only && network_ ? &*network_ : nullptr;
  const int grow = options.grow_pixels(std::max(photo.size().width, photo.size().height));
  HoledPhoto holed(photo, grown(selection, grow, photo));

  progress(Stage::features, 0);
  const bool aligns = options.method != Method::network_only;
  const Aligner aligner(holed, aligns || options.shadows ? references : std::vector<Reference>(), options.align);
  if (options.shadows) holed = {photo, with_shadows(holed, aligner)};

  const std::vector<Island> islands = find_islands(holed.hole(), photo.size());
  Fill result = empty_fill(holed.hole(), islands);
  double done = 0;
  const auto begin = [&](Stage stage) {
    progress(stage, 0.2 + (0.8 * done++ / 3 / static_cast<double>(islands.size())));
  };
  // The network would take colours that were left unmatched on purpose for a fault.
  const NetworkLoader* corrector = options.match_colors ? network : nullptr;
  std::vector<std::size_t> unmatched;
  for (std::size_t i = 0; i < islands.size(); ++i) {
    begin(Stage::alignment);
    const View window = islands[i].read_window(holed);
    const Light light = options.match_colors ? Light::seamless : Light::as_shot;
    const auto estimate = aligns ? aligner.estimate(window, islands[i], light, corrector != nullptr) : std::nullopt;
    if (!estimate) {
      unmatched.push_back(i);
      continue;
    }
    note_same_thing(result.report, photo, islands[i], *estimate);
    add_patch(result, i, islands[i], make_patch(window, islands[i], estimate, corrector, begin));
  }

  if (aligns) judge_unmatched(result.report, unmatched.size(), references, options.unmatched);
  for (const std::size_t i : unmatched) {
    add_patch(result, i, islands[i],
              aligns ? make_patch(islands[i].read_window(holed), islands[i], std::nullopt, network, begin)
                     : make_patch_by_network(holed, islands[i], references, network->get()));
  }

  result.report.method = options.method;
  result.report.grow = grow;
  if (network != nullptr) network->describe(result.report);
  return result;
}

}  // namespace refpaint
