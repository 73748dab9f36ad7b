#include "core/fill.h"

#include <omp.h>

#include <algorithm>

#include "core/advice.h"
#include "core/error.h"
#include "core/imaging/blank.h"
#include "core/imaging/tiles.h"
#include "core/patch.h"
#include "core/plan/hole.h"
#include "core/shadows.h"
#include "core/size_limits.h"

namespace refpaint {
namespace {

Fill empty_fill(const Selection& hole, const std::vector<Site>& sites) {
  cv::Rect area;
  for (const Site& site : sites) {
    for (const Island& island : site.islands) area |= island.window;
  }
  // Between scattered islands, most of it is never touched.
  const Fill fill{blank(area.size(), CV_32FC4),
                  {area, blank(area.size(), CV_32F)},
                  {},
                  blank(area.size(), CV_8UC4),
                  blank(area.size(), CV_8U)};
  for (const Site& site : sites) {
    for (const Island& island : site.islands)
      hole.over(island.bounds).copyTo(fill.mask.strength(island.bounds - area.tl()));
  }
  return fill;
}

// Windows overlap, but none paints over another island's hole: that is unknown to it.
void add_patches(Fill& result, const std::vector<Patch>& patches) {
  for (const Patch& patch : patches) {
    const cv::Rect place = patch.window - result.mask.area.tl();
    for_each_tile({{}, place.size()}, [&](cv::Rect tile) {
      patch.picture(tile).rgba().copyTo(result.layer(tile + place.tl()), patch.picture.known(tile));
      if (patch.aligned.color.empty()) return;
      cv::Mat4b bytes;
      patch.aligned(tile).rgba().convertTo(bytes, CV_8U, 255);
      bytes.copyTo(result.aligned(tile + place.tl()), patch.aligned.known(tile));
    });
    result.synthesized(place).setTo(255, patch.synthesized);
    result.report.islands.push_back(patch.report);
  }
}

// The report holds the other islands.
void judge_unmatched(Report& report, std::size_t unmatched, const std::vector<Reference>& references,
                     Unmatched policy) {
  if (references.empty() || unmatched == 0) return;
  if (!report.islands.empty()) {
    report.notes.push_back(phrase("No reference shows {0} of the selection's {1} parts, so their fill is invented.",
                                  unmatched, unmatched + report.islands.size()));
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

  const std::vector<Site> sites = find_sites(holed.hole(), photo.size());
  Fill result = empty_fill(holed.hole(), sites);
  double done = 0;
  const auto begin = [&](Stage stage) {
    progress(stage, 0.2 + (0.8 * done++ / 3 / static_cast<double>(sites.size())));
  };
  const auto fill_site = [&](const Site& site, const Window& window, const std::optional<Estimate>& estimate,
                             const NetworkLoader* corrector) {
    begin(Stage::network);
    add_patches(result, make_patches(site, window, estimate, [&] {
                  const Correction correction(corrector, window, estimate);
                  begin(Stage::synthesis);
                  return correction;
                }));
  };

  // The network would take colours that were left unmatched on purpose for a fault.
  const NetworkLoader* corrector = options.match_colors ? network : nullptr;
  const Light light = options.match_colors ? Light::seamless : Light::as_shot;
  std::vector<std::pair<const Site*, Window>> unmatched;
  std::size_t unmatched_islands = 0;
  for (const Site& site : sites) {
    begin(Stage::alignment);
    if (!aligns) {
      add_patches(result, make_patches_by_network(site, holed, references, network->get()));
      continue;
    }
    const Window window(holed, site.whole);
    const bool tries_twice = corrector != nullptr && site.islands.size() == 1;  // Specks gain nothing by it.
    if (const auto estimate = aligner.estimate(window, site.whole, light, tries_twice)) {
      note_same_thing(result.report, photo, site.whole, *estimate);
      fill_site(site, window, estimate, corrector);
    } else {
      unmatched.emplace_back(&site, window);
      unmatched_islands += site.islands.size();
    }
  }
  judge_unmatched(result.report, unmatched_islands, references, options.unmatched);
  for (const auto& [site, window] : unmatched) fill_site(*site, window, std::nullopt, network);

  std::ranges::sort(result.report.islands, {},
                    [](const IslandReport& island) { return std::pair(island.bounds.y, island.bounds.x); });
  result.report.method = options.method;
  result.report.grow = grow;
  if (network != nullptr) network->describe(result.report);
  return result;
}

}  // namespace refpaint
