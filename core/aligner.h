#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/imaging/view.h"
#include "core/options.h"
#include "core/plan/islands.h"
#include "core/prealign/homography.h"

namespace refpaint {

// Another shot of the photo's scene.
struct Reference {
  const Picture* picture = nullptr;
  std::string name;
  cv::Point offset;  // Of its top left corner in the photo, as the user placed it.
};

// What the references show in one island's window, at full resolution, in the photo's light.
struct Estimate {
  View picture;     // Known where a reference shows it.
  View prealigned;  // The best reference under its homography alone, at a reduced size.
  const Reference* reference = nullptr;
  int matches = 0;
  double agreement = 0;
};

// How far a reference's colours are brought to the photo's.
enum class Light : std::uint8_t {
  as_shot,
  curves,    // By one change for the whole window, which leaves local differences to be seen.
  seamless,  // By that, and then by whatever differs at the rim.
};

// Steps 2 to 4 of the method: pre-align, refine, match the light. Features are found and matched
// once, for all islands. The pictures must outlive the aligner.
class Aligner {
 public:
  Aligner(const Picture& photo, std::vector<Reference> references, Align align);

  // `photo` is the island's window at full size, with the hole unknown. Empty if no reference matches there.
  [[nodiscard]] std::optional<Estimate> estimate(const View& photo, const Island& island, Light light) const;

 private:
  [[nodiscard]] std::vector<Placement> placements(std::size_t reference, const Island& island) const;

  std::vector<Reference> references_;
  Align align_;
  std::vector<Matches> matches_;
};

}  // namespace refpaint
