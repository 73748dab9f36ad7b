#include "core/patch.h"

#include "core/confidence.h"
#include "core/synthesis/patch_synthesis.h"

namespace refpaint {

Patch make_patch(const Window& window, const Island& island, const std::optional<Estimate>& estimate,
                 const Correction& correction) {
  const cv::Size size = window.frame.area.size();
  const cv::Rect part = island.window - window.frame.area.tl();
  const cv::Mat1b hole = island.over(island.window);
  const View photo = island.read_window(*window.picture);
  Patch patch{{photo.color, hole.clone()}, estimate ? estimate->picture(size, part) : View(), {}, {}};
  const Confidence confidence(photo, hole, patch.aligned);

  const cv::Mat1b trusted = hole & correction.paint(photo, part, patch.aligned);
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

Patch make_patch_by_network(const Picture& holed_photo, const Island& island, const cv::Mat3f& painted) {
  const cv::Mat1b hole = island.over(island.window);
  Patch patch{{painted, hole}, {}, hole, {}};
  patch.report.confidence = Confidence(island.read_window(holed_photo), hole, {}).with(0);
  return patch;
}

}  // namespace refpaint
