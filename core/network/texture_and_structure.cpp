#include <ATen/ops/cat.h>

#include "core/network/blocks.h"

namespace refpaint {

Features gather_features(const Scope& scope, const Levels& levels) {
  const std::int64_t width = scope->features;
  const auto level = [&](std::size_t i) { return scope->published ? leaky(levels[i]) : levels[i]; };
  // The published network's deep levels are equally wide, and share one projection.
  const auto deep = [&](std::size_t i) {
    return project(scope[scope->published ? "up" : "up" + std::to_string(i)]["conv"], level(i), width,
                   size_of(levels[2]));
  };
  return {
      at::cat({leaky(halve(scope["down_128"], level(0), {width / 2, width})),
               leaky(halve(scope["down_64"], level(1), {width})), project(scope["down_32.model.0"], level(2), width)},
              1),
      at::cat({deep(3), deep(4), deep(5)}, 1)};
}

}  // namespace refpaint
