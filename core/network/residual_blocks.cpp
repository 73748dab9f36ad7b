#include "core/network/blocks.h"

namespace refpaint {

Tensor residual_blocks(const Scope& scope, Tensor map) {
  const std::int64_t channels = map.size(1);
  for (std::int64_t i = 0; i < scope->residual_blocks; ++i) {
    const Scope block = scope[i]["conv_block"];
    const Tensor wide = convolve(block[1], map, {.channels = channels, .kernel = 3, .dilation = 2, .reflects = true});
    const Tensor change = convolve(block[5], normalize(scope, wide).relu(),
                                   {.channels = channels, .kernel = 3, .reflects = true, .gain = 0.3});
    map = map + normalize(scope, change);
  }
  return map;
}

}  // namespace refpaint
