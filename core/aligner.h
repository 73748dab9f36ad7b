#pragma once

#include <optional>
#include <vector>

#include "core/estimate.h"
#include "core/options.h"

namespace refpaint {

// Steps 2 to 4 of the method: pre-align, refine, match the light. Features are found and matched
// once, for all islands. The pictures must outlive the aligner.
class Aligner {
 public:
  Aligner(const Picture& photo, std::vector<Reference> references, Align align);

  // Empty if no reference matches in the island's window.
  [[nodiscard]] std::optional<Estimate> estimate(const Window& window, const Island& island, Light light,
                                                 bool with_second_try = false) const;

 private:
  [[nodiscard]] std::vector<Placement> placements(std::size_t reference, const Island& island) const;

  std::vector<Reference> references_;
  Align align_;
  std::vector<Matches> matches_;
};

}  // namespace refpaint
