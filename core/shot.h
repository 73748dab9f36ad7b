// One reference, brought to one island: steps 3 and 4 of the method.
#pragma once

#include <optional>

#include "core/light/color_curves.h"
#include "core/light/sharpness.h"
#include "core/plan/window.h"
#include "core/prealign/homography.h"
#include "core/reference.h"
#include "core/refine/warp.h"

namespace refpaint {

// The placements that show some of the hole, from the one that agrees best with the photo around it.
std::vector<Placement> ranked(const std::vector<Placement>& placements, const Picture& reference, const Window& window);

// How far a reference's colours are brought to the photo's.
enum class Light : std::uint8_t {
  as_shot,
  curves,    // By one change for the whole window, which leaves local differences to be seen.
  seamless,  // By that, and then by whatever differs at the rim.
};

// All is decided on the reduced window. Pixels at full size are made only for the parts that are asked for.
class Shot {
 public:
  // Empty if the reference does not match there.
  static std::optional<Shot> align(const Reference& reference, const Placement& placement, const Window& window,
                                   Light light);

  // A part of the window, when that is seen at this size. It is known where the reference shows the scene.
  [[nodiscard]] View render(cv::Size size, cv::Rect part) const;

  [[nodiscard]] const Reference& reference() const { return *reference_; }
  [[nodiscard]] int matches() const { return matches_; }
  [[nodiscard]] double agreement() const { return agreement_; }

 private:
  Shot(const Reference& reference, const Placement& placement, const Window& window);
  void blend_in(const Window& window, Light light);

  const Reference* reference_;
  int matches_;
  double agreement_;
  Warp warp_;
  View aligned_;  // Reduced, and in its own light.
  std::optional<ColorCurves> curves_;
  Softening softening_;
  cv::Mat3f membrane_;
};

}  // namespace refpaint
