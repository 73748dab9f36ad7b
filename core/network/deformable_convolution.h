#pragma once

#include <ATen/core/Tensor.h>

namespace refpaint {

// A 3x3 convolution with padding 1 whose taps are moved by `offsets`: 18 channels, (dy, dx) in pixels for
// each tap in row-major order. It samples bilinearly, and reads zero outside the map.
at::Tensor deformable_convolution(const at::Tensor& map, const at::Tensor& offsets, const at::Tensor& weight);

}  // namespace refpaint
