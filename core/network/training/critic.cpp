#include "core/network/training/critic.h"

#include <ATen/ops/conv2d.h>

#include "core/network/rgtsi.h"

namespace refpaint {

Tensor spectrally_normalized(const Tensor& weight, const Tensor& direction) {
  const auto unit = [](const Tensor& vector) { return vector / vector.norm().clamp_min(1e-12); };
  const Tensor matrix = weight.flatten(1);
  const Tensor right = unit(matrix.detach().t().mv(direction));
  const Tensor left = unit(matrix.detach().mv(right));
  direction.copy_(left);
  return weight / left.dot(matrix.mv(right));
}

Tensor criticize(const Scope& critic, const Tensor& picture) {
  Tensor map = centred(picture);
  for (std::int64_t index = 0; const std::int64_t channels : {64, 128, 256, 512, 1}) {
    const Scope layer = critic[index];
    const Tensor weight = spectrally_normalized(layer["weight"].tensor({channels, map.size(1), 4, 4}, 0, 0.02),
                                                layer["direction"].tensor({channels}, 0, 1));
    map = at::conv2d(index++ > 0 ? leaky(map) : map, weight, layer["bias"].tensor({channels}, 0), 2, 1);
  }
  return map;
}

}  // namespace refpaint
