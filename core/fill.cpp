#include "core/fill.h"

#include <algorithm>
#include <format>
#include <opencv2/imgproc.hpp>

#include "core/confidence.h"
#include "core/error.h"
#include "core/guide/correction.h"
#include "core/guide/network_loader.h"
#include "core/imaging/smooth_fill.h"
#include "core/plan/hole.h"
#include "core/plan/shadows.h"
#include "core/synthesis/patch_synthesis.h"

namespace refpaint {
namespace {

// One island's window, filled.
struct Patch {
  View picture;
  IslandReport report;
};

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

// The estimate where there is one, and a smooth continuation in its gaps.
Correction without_network(const View& photo, const std::optional<Estimate>& estimate) {
  if (!estimate) return {photo.color, cv::Mat1f(photo.size(), 0.0F)};
  const View& shown = estimate->picture;
  cv::Mat3f colors = photo.color.clone();
  shown.color.copyTo(colors, shown.known);
  return {smooth_fill(colors, as_weight(photo.known | shown.known)), as_weight(shown.known)};
}

// Steps 2 to 6 of the method.
Patch fill_island(const Picture& holed_photo, const Island& island, const Aligner& aligner,
                  const std::optional<NetworkLoader>& network, Light light) {
  const View photo = island.read_window(holed_photo);
  const cv::Mat1b hole = island.over(island.window);
  const std::optional<Estimate> estimate = aligner.estimate(photo, island, light);
  // The network would take colours that were left unmatched on purpose for a fault.
  const bool asks_network = network && (!estimate || light != Light::as_shot);
  const Correction corrected =
      asks_network ? correct(network->get(), photo, estimate) : without_network(photo, estimate);

  constexpr double least_trust = 0.4;
  const cv::Mat1b trusted = hole & (corrected.trust > least_trust);
  View guide{corrected.picture, photo.known | trusted};
  photo.color.copyTo(guide.color, photo.known);
  Patch patch{{synthesize(guide, hole & ~trusted), hole.clone()}, {}};

  patch.report.real = cv::mean(trusted, hole)[0] / 255;
  patch.report.confidence = confidence(photo, hole, estimate ? estimate->picture : View(), patch.report.real);
  if (estimate) {
    estimate->picture.color.copyTo(patch.picture.color, ~hole);
    patch.picture.known |= estimate->picture.known & photo.known;
    patch.report.reference = estimate->reference->name;
    patch.report.matches = estimate->matches;
    patch.report.agreement = estimate->agreement;
  }
  return patch;
}

Patch fill_by_network(const Picture& holed_photo, const Island& island, const std::vector<Reference>& references,
                      Network& network) {
  const Reference* first = references.empty() ? nullptr : references.data();
  Patch patch{{infer_unaligned(network, holed_photo, first, island), island.over(island.window)}, {}};
  patch.report.confidence = confidence(island.read_window(holed_photo), patch.picture.known, {}, 0);
  return patch;
}

Fill empty_fill(const Selection& hole, const std::vector<Island>& islands) {
  cv::Rect area;
  for (const Island& island : islands) area |= island.window;
  return {cv::Mat4f(area.size(), cv::Vec4f()), {area, hole.over(area)}, {}};
}

// Windows overlap, but none paints over another island's hole: that is unknown to it.
void add_patch(Fill& result, const Island& island, Patch patch) {
  patch.picture.rgba().copyTo(result.layer(island.window - result.mask.area.tl()), patch.picture.known);
  patch.report.bounds = island.bounds;
  patch.report.pixels = cv::countNonZero(island.pixels);
  result.report.islands.push_back(patch.report);
}

void check_matches(Report& report, const std::vector<Reference>& references, const Options& options) {
  if (references.empty() || options.method == Method::network_only) return;
  const auto unmatched = std::ranges::count_if(report.islands, [](const auto& island) { return !island.reference; });
  if (unmatched == 0) return;
  if (unmatched < std::ssize(report.islands)) {
    report.notes.push_back(std::format("No reference shows {} of the selection's {} parts, so their fill is invented.",
                                       unmatched, report.islands.size()));
    return;
  }
  const std::string cause = references.size() == 1
                                ? std::format("The reference '{}' does not match the photo", references[0].name)
                                : "None of the references matches the photo";
  if (options.unmatched == Unmatched::fail) {
    throw UnmatchedError(cause +
                         " around the selection: use a shot that shows that place, or set 'unmatched' to 'invent'.");
  }
  report.notes.push_back(cause + " around the selection, so the fill is invented.");
}

}  // namespace

Fill fill(const Picture& photo, const Selection& selection, const std::vector<Reference>& references,
          const Options& options, const Progress& progress) {
  const int grow = options.grow_pixels(std::max(photo.size().width, photo.size().height));
  HoledPhoto holed(photo, grown(selection, grow, photo));
  std::optional<NetworkLoader> network;
  if (options.method != Method::align_only) network.emplace(options);

  const bool aligns = options.method != Method::network_only;
  const Aligner aligner(holed, aligns || options.shadows ? references : std::vector<Reference>(), options.align);
  progress(0.4);
  if (options.shadows) holed = {photo, with_shadows(holed, aligner)};

  const std::vector<Island> islands = find_islands(holed.hole(), photo.size());
  Fill result = empty_fill(holed.hole(), islands);
  for (const Island& island : islands) {
    if (network && !aligns) {
      add_patch(result, island, fill_by_network(holed, island, references, network->get()));
    } else {
      const Light light = options.match_colors ? Light::seamless : Light::as_shot;
      add_patch(result, island, fill_island(holed, island, aligner, network, light));
    }
    progress(0.4 + (0.6 * static_cast<double>(result.report.islands.size()) / static_cast<double>(islands.size())));
  }

  result.report.method = options.method;
  result.report.grow = grow;
  check_matches(result.report, references, options);
  if (network) {
    result.report.device = network->get().device();
    if (std::string note = network->get().device_note(); !note.empty()) result.report.notes.push_back(std::move(note));
  }
  return result;
}

}  // namespace refpaint
