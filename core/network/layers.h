// The pieces that the blocks share. Maps are [batch, channels, height, width], stored channels-last.
#pragma once

#include <ATen/TensorOperators.h>

#include "core/network/weights.h"

namespace refpaint {

struct Convolution {
  std::int64_t channels;
  std::int64_t kernel = 1;
  std::int64_t stride = 1;
  std::int64_t dilation = 1;
  bool bias = false;  // In the published network. The compact one always has it.
  bool transposed = false;
  bool reflects = false;  // Pads by reflection, in the published network.
  double gain = 1;        // Of new weights, relative to He et al.'s (2015).
};

// Padded so that only the stride changes the size.
Tensor convolve(const Scope& scope, const Tensor& map, const Convolution& convolution);

// Instance normalisation, without and with a learned scale and shift. The compact network has neither.
Tensor normalize(const Scope& scope, const Tensor& map);
Tensor normalize_learned(const Scope& scope, const Tensor& map);

Tensor leaky(const Tensor& map, double slope = 0.2);
Tensor resampled(const Tensor& map, at::IntArrayRef size);
inline at::IntArrayRef size_of(const Tensor& map) { return map.sizes().slice(2); }

// A 1x1 convolution, normalised and activated, at `size` if one is given.
Tensor project(const Scope& scope, const Tensor& map, std::int64_t channels, at::IntArrayRef size = {});

// Halves the map once for each of `channels`, normalising each time and activating in between.
Tensor halve(const Scope& scope, Tensor map, at::IntArrayRef channels);

}  // namespace refpaint
