#include "core/network/blocks.h"

namespace refpaint {

Levels encode(const Scope& scope, const Tensor& picture) {
  Levels levels;
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const Scope layer = scope["Encoder_" + std::to_string(i + 1)]["model"];
    const Tensor map = convolve(layer[i == 0 ? 0 : 1], i == 0 ? picture : levels[i - 1],
                                {.channels = scope->widths[i], .kernel = 4, .stride = 2, .bias = true});
    if (i + 1 == levels.size()) {
      levels[i] = residual_blocks(scope["middle"], map);
    } else {
      levels[i] = leaky(i == 0 ? map : normalize_learned(layer[2], map));
    }
  }
  return levels;
}

}  // namespace refpaint
