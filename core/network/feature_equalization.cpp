#include <ATen/ops/arange.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/constant_pad_nd.h>

#include "core/network/blocks.h"

namespace refpaint {
namespace {

// Squeeze and excitation (Hu et al. 2018).
Tensor weigh_channels(const Scope& scope, const Tensor& map) {
  const std::int64_t channels = map.size(1);
  const std::int64_t few = std::max<std::int64_t>(channels / 16, 8);
  const Tensor squeezed = convolve(scope[0], map.mean({2, 3}, true), {.channels = few, .bias = true}).relu();
  return map * convolve(scope[2], squeezed, {.channels = channels, .bias = true}).sigmoid();
}

// A Gaussian blur over the whole map, along one side and then the other.
Tensor blur(const Tensor& map) {
  const auto along = [&](std::int64_t side) {
    constexpr double sigma = 1.5;
    const Tensor positions = at::arange(map.size(side), map.options().dtype(at::kFloat));
    const Tensor weights = ((positions.unsqueeze(1) - positions).square() / (-2 * sigma * sigma)).softmax(1);
    return weights.masked_fill(weights < 1e-20, 0).to(map.scalar_type());  // Subnormal numbers are slow.
  };
  const Tensor across = along(3).matmul(map.permute({0, 2, 3, 1}));
  return along(2).matmul(across.flatten(2)).view_as(across).permute({0, 3, 1, 2});
}

// Each position takes the mean of its 3x3 neighbours, weighted by how they resemble it.
Tensor attend_to_neighbours(const Tensor& map) {
  const auto neighbours = [&](const Tensor& values) {
    const Tensor padded = at::constant_pad_nd(values, {1, 1, 1, 1});
    std::vector<Tensor> shifted(9);
    for (std::int64_t tap = 0; tap < 9; ++tap) {
      shifted[tap] = padded.narrow(2, tap / 3, map.size(2)).narrow(3, tap % 3, map.size(3));
    }
    return shifted;
  };
  const Tensor signature = map.sigmoid();
  std::vector<Tensor> scores = neighbours(signature);
  for (Tensor& score : scores) score = (signature * score).mean(1, true);
  const Tensor attention = at::cat(scores, 1).softmax(1);

  const std::vector<Tensor> values = neighbours(map);
  Tensor sum = values[0] * attention.narrow(1, 0, 1);
  for (std::int64_t tap = 1; tap < 9; ++tap) sum = sum.addcmul(values[tap], attention.narrow(1, tap, 1));
  return sum;
}

}  // namespace

// After Liu, Jiang, Song, Huang and Yang (2020).
Tensor fuse_and_equalize(const Scope& scope, const Features& filled) {
  const std::int64_t channels = 2 * scope->features;
  const Tensor fused = project(scope["fuse.model.0"], at::cat({filled.structure, filled.texture}, 1), channels);
  const Tensor weighted = weigh_channels(scope["base.model.0.fc"], fused);
  std::vector<Tensor> maps = {blur(weighted), attend_to_neighbours(weighted)};
  if (scope->published) {
    // The authors' code reads channels-last memory as channels-first, and their weights expect it.
    for (Tensor& map : maps) map = map.permute({0, 2, 3, 1}).contiguous().view(map.sizes());
  }
  return project(scope["base.down.0"], at::cat(maps, 1), channels);
}

}  // namespace refpaint
