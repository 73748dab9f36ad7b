#include "core/patch.h"

#include "core/confidence.h"
#include "core/guide/correction.h"
#include "core/imaging/smooth_fill.h"
#include "core/synthesis/patch_synthesis.h"

namespace refpaint {
namespace {

// The estimate where there is one, and a smooth continuation in its gaps.
Correction without_network(const View& photo, const std::optional<Estimate>& estimate) {
  if (!estimate) return {photo.color.clone(), cv::Mat1b(photo.size(), 0)};
  const View& shown = estimate->picture;
  cv::Mat3f colors = photo.color.clone();
  shown.color.copyTo(colors, shown.known);
  return {smooth_fill(colors, as_weight(photo.known | shown.known)), shown.known};
}

}  // namespace

Patch make_patch(const View& photo, const Island& island, const std::optional<Estimate>& estimate,
                 const NetworkLoader* network, const std::function<void(Stage)>& begin) {
  const cv::Mat1b hole = island.over(island.window);
  begin(Stage::network);
  const Correction corrected =
      network != nullptr ? correct(network->get(), photo, estimate) : without_network(photo, estimate);

  begin(Stage::synthesis);
  const cv::Mat1b trusted = hole & corrected.trusted;
  View guide{corrected.picture, photo.known | trusted};
  photo.color.copyTo(guide.color, photo.known);
  const cv::Mat1b wanted = hole & ~trusted;
  synthesize(guide, wanted);
  Patch patch{{guide.color, hole.clone()}, estimate ? estimate->picture : View(), wanted, {}};

  patch.report.real = cv::mean(trusted, hole)[0] / 255;
  patch.report.confidence = confidence(photo, hole, patch.aligned, patch.report.real);
  if (!estimate) return patch;
  patch.aligned.color.copyTo(patch.picture.color, ~hole);
  patch.picture.known |= patch.aligned.known & photo.known;
  patch.report.matches = estimate->matches;
  patch.report.agreement = estimate->agreement;
  for (int index = 0; const Reference* reference : estimate->references) {
    patch.report.shares.push_back({reference->name, cv::mean(trusted & (estimate->source == index++), hole)[0] / 255});
  }
  return patch;
}

Patch make_patch_by_network(const Picture& holed_photo, const Island& island, const std::vector<Reference>& references,
                            Network& network) {
  const Reference* first = references.empty() ? nullptr : references.data();
  const cv::Mat1b hole = island.over(island.window);
  Patch patch{{infer_unaligned(network, holed_photo, first, island), hole}, {}, hole, {}};
  patch.report.confidence = confidence(island.read_window(holed_photo), hole, {}, 0);
  return patch;
}

}  // namespace refpaint
