// One reference, brought to one island: steps 3 and 4 of the method.
#pragma once

#include <optional>

#include "core/imaging/view.h"
#include "core/prealign/homography.h"
#include "core/reference.h"

namespace refpaint {

// An island's window, reduced to about this many pixels.
struct Window {
  Window(const View& full_size, const Island& island, double pixels);

  Frame frame;
  View photo;
  cv::Mat1b hole;
  cv::Mat1f ring;
};

// The placements that show some of the hole, from the one that agrees best with the photo around it.
std::vector<Placement> ranked(const std::vector<Placement>& placements, const Picture& reference, const Window& window);

// How far a reference's colours are brought to the photo's.
enum class Light : std::uint8_t {
  as_shot,
  curves,    // By one change for the whole window, which leaves local differences to be seen.
  seamless,  // By that, and then by whatever differs at the rim.
};

struct Shot {
  const Reference* reference = nullptr;
  View picture;  // The window at full size, known where the reference shows the scene.
  int matches = 0;
  double agreement = 0;
};

// `photo` is the window at full size. Empty if the reference does not match there.
std::optional<Shot> align_shot(const Reference& reference, const Placement& placement, const Window& window,
                               const View& photo, Light light);

}  // namespace refpaint
