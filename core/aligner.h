#pragma once

#include <optional>
#include <vector>

#include "core/options.h"
#include "core/shot.h"

namespace refpaint {

// What the references show in one island's window, at full resolution, in the photo's light.
struct Estimate {
  View picture;  // Known where a reference shows it.
  // The best reference again, aligned more coarsely from another start. Where the two differ, one has gone wrong.
  View alternative;
  std::vector<const Reference*> references;  // Those that match, the best first.
  cv::Mat1b source;                          // For each pixel, an index into them.
  int matches = 0;                           // Of the best, like the agreement.
  double agreement = 0;
};

// Steps 2 to 4 of the method: pre-align, refine, match the light. Features are found and matched
// once, for all islands. The pictures must outlive the aligner.
class Aligner {
 public:
  Aligner(const Picture& photo, std::vector<Reference> references, Align align);

  // `photo` is the island's window at full size, with the hole unknown. Empty if no reference matches there.
  // The estimate's alternative is empty unless it is asked for, and found.
  [[nodiscard]] std::optional<Estimate> estimate(const View& photo, const Island& island, Light light,
                                                 bool with_alternative = false) const;

 private:
  [[nodiscard]] std::vector<Placement> placements(std::size_t reference, const Island& island) const;

  std::vector<Reference> references_;
  Align align_;
  std::vector<Matches> matches_;
};

}  // namespace refpaint
