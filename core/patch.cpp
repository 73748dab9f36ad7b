#include "core/patch.h"

#include "core/confidence.h"
#include "core/parallel.h"
#include "core/synthesis/patch_synthesis.h"

namespace refpaint {
namespace {

// So far with no reference's part in it.
Patch start_patch(const Island& island, const cv::Mat3f& colors) {
  const cv::Mat1b hole = island.over(island.window);
  Patch patch{island.window, {colors, hole.clone()}, {}, hole, {}};
  patch.report.bounds = island.bounds;
  patch.report.pixels = cv::countNonZero(island.pixels);
  return patch;
}

// What an island needs at full size before the network has spoken.
struct Draft {
  Draft(const Window& window, const Island& island, const std::optional<Estimate>& estimate)
      : part(island.window - window.frame.area.tl()),
        hole(island.over(island.window)),
        photo(island.read_window(*window.picture)),
        aligned(estimate ? estimate->picture(window.frame.area.size(), part) : View()),
        confidence(photo, hole, aligned) {}

  cv::Rect part;
  cv::Mat1b hole;
  View photo;
  View aligned;
  Confidence confidence;
};

Patch make_patch(const Draft& draft, cv::Size size, const Island& island, const std::optional<Estimate>& estimate,
                 const Correction& correction) {
  const auto& [part, hole, photo, aligned, confidence] = draft;
  Patch patch = start_patch(island, photo.color);
  patch.aligned = aligned;
  const cv::Mat1b trusted = hole & correction.paint(photo, part, aligned);
  patch.synthesized = hole & ~trusted;
  View guide{photo.color, photo.known | trusted};
  synthesize(guide, patch.synthesized);

  patch.report.real = cv::mean(trusted, hole)[0] / 255;
  patch.report.confidence = confidence.with(patch.report.real);
  if (!estimate) return patch;
  patch.aligned.color.copyTo(patch.picture.color, ~hole);
  patch.picture.known |= patch.aligned.known & photo.known;
  patch.report.matches = estimate->shots[0].matches();
  patch.report.agreement = estimate->shots[0].agreement();
  const cv::Mat1b source = estimate->source(size, part);
  for (int index = 0; const Shot& shot : estimate->shots) {
    patch.report.shares.push_back({shot.reference().name, cv::mean(trusted & (source == index++), hole)[0] / 255});
  }
  return patch;
}

}  // namespace

std::vector<Patch> make_patches(const Site& site, const Window& window, const std::optional<Estimate>& estimate,
                                const std::function<Correction()>& correct) {
  const int count = static_cast<int>(site.islands.size());
  std::vector<std::optional<Draft>> drafts(count);
  auto drafting =
      meanwhile([&] { for_each_index(count, [&](int i) { drafts[i].emplace(window, site.islands[i], estimate); }); });
  const Correction correction = correct();
  drafting.get();
  std::vector<Patch> patches(count);
  for_each_index(count, [&](int i) {
    patches[i] = make_patch(drafts[i].value(), window.frame.area.size(), site.islands[i], estimate, correction);
  });
  return patches;
}

std::vector<Patch> make_patches_by_network(const Site& site, const Picture& holed_photo,
                                           const std::vector<Reference>& references, Network& network) {
  const cv::Mat3f painted =
      infer_unaligned(network, holed_photo, references.empty() ? nullptr : references.data(), site.whole);
  std::vector<Patch> patches;
  for (const Island& island : site.islands) {
    Patch& patch = patches.emplace_back(start_patch(island, painted(island.window - site.whole.window.tl())));
    patch.report.confidence = Confidence(island.read_window(holed_photo), patch.synthesized, {}).with(0);
  }
  return patches;
}

}  // namespace refpaint
