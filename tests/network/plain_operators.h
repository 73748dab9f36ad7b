#pragma once

#include <ATen/TensorOperators.h>
#include <ATen/ops/arange.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/grid_sampler.h>
#include <ATen/ops/stack.h>

namespace refpaint {

// The deformable convolution in LibTorch's own operators, as the oracle for our kernel.
inline at::Tensor plain_deformable_convolution(const at::Tensor& map, const at::Tensor& offsets,
                                               const at::Tensor& weight) {
  const auto coordinate = [&](std::int64_t axis, std::int64_t tap) {
    const std::int64_t length = map.size(2 + axis);
    const at::Tensor taps = at::arange(length, offsets.options()) + ((axis == 0 ? tap / 3 : tap % 3) - 1);
    const at::Tensor position = offsets.select(1, (2 * tap) + axis) + (axis == 0 ? taps.unsqueeze(1) : taps);
    return (((2 * position) + 1) / length) - 1;
  };
  std::vector<at::Tensor> sampled(9);
  for (std::int64_t tap = 0; tap < 9; ++tap) {
    sampled[tap] = at::grid_sampler(map, at::stack({coordinate(1, tap), coordinate(0, tap)}, 3), 0, 0, false);
  }
  return at::conv2d(at::stack(sampled, 2).flatten(1, 2), weight.reshape({weight.size(0), -1, 1, 1}));
}

}  // namespace refpaint
