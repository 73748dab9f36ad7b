#include <ATen/ops/cat.h>

#include "core/network/blocks.h"

namespace refpaint {

Levels add_skips(const Scope& scope, const Levels& levels, const Tensor& equalized) {
  Levels skips;
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const std::string side = std::to_string(128U >> i);  // Of this level in a 256x256 picture.
    const Tensor& level = levels[i];
    if (i <= 2) {
      skips[i] = level + project(scope["up_" + side]["conv"], equalized, level.size(1), size_of(level));
    } else {
      const std::array channels = {equalized.size(1), equalized.size(1), level.size(1)};
      skips[i] =
          level + halve(scope["down_" + side], equalized, at::IntArrayRef(channels).slice(levels.size() - 1 - i));
    }
  }
  return skips;
}

Tensor decode(const Scope& scope, const Levels& skips) {
  Tensor map = skips.back();
  for (std::size_t step = 1; step < skips.size(); ++step) {
    const Scope layer = scope["Decoder_" + std::to_string(step)]["model"];
    const Tensor& skip = skips[skips.size() - 1 - step];
    map = convolve(layer[1], map.relu(),
                   {.channels = skip.size(1), .kernel = 4, .stride = 2, .bias = true, .transposed = true, .gain = 0.8});
    map = at::cat({normalize_learned(layer[2], map), skip}, 1);
  }
  return map.relu();
}

}  // namespace refpaint
