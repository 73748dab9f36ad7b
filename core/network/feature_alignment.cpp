#include <cmath>

#include "core/network/blocks.h"
#include "core/network/deformable_convolution.h"

namespace refpaint {

Tensor align_features(const Scope& scope, const Tensor& photo, const Tensor& reference) {
  const Scope block = scope["deformblock"];
  const std::int64_t channels = photo.size(1);
  const Tensor weight =
      block["deformconv.weight"].tensor({channels, channels, 3, 3}, 0, 0.2 / std::sqrt(static_cast<double>(channels)));
  return photo + deformable_convolution(reference, estimate_offsets(block, photo, reference), weight);
}

}  // namespace refpaint
