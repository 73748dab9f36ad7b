#include "core/network/layers.h"

#include <ATen/ops/convolution.h>
#include <ATen/ops/group_norm.h>
#include <ATen/ops/leaky_relu.h>
#include <ATen/ops/reflection_pad2d.h>
#include <ATen/ops/upsample_bilinear2d.h>

#include <cmath>

namespace refpaint {
namespace {

// Group normalisation with a group for each channel, which unlike at::instance_norm works channels-last.
// It finds the variance in one pass, and would lose digits to a large mean.
Tensor instance_norm(const Tensor& map, const Tensor& scale, const Tensor& shift) {
  return at::group_norm(map - map.mean({2, 3}, true), map.size(1), scale, shift);
}

}  // namespace

Tensor convolve(const Scope& scope, const Tensor& map, const Convolution& convolution) {
  const auto& [channels, kernel, stride, dilation, has_bias, transposed, reflects, gain] = convolution;
  const std::int64_t inputs = map.size(1);
  const std::int64_t fan_in = inputs * kernel * kernel / (transposed ? stride * stride : 1);
  const Tensor weight =
      scope["weight"].tensor({transposed ? inputs : channels, transposed ? channels : inputs, kernel, kernel}, 0,
                             gain * std::sqrt(2 / static_cast<double>(fan_in)));
  const Tensor bias = has_bias || !scope->published ? scope["bias"].tensor({channels}, 0) : Tensor();

  Tensor input = map.to(weight.scalar_type()).contiguous(at::MemoryFormat::ChannelsLast);
  std::int64_t padding = dilation * ((kernel - 1) / 2);
  if (reflects && scope->published) {
    input = at::reflection_pad2d(input, {padding, padding, padding, padding});
    padding = 0;
  }
  const std::int64_t extra = transposed ? kernel % 2 : 0;
  return at::convolution(input, weight, bias, {stride, stride}, {padding, padding}, {dilation, dilation}, transposed,
                         {extra, extra}, 1);
}

Tensor normalize(const Scope& scope, const Tensor& map) { return scope->published ? instance_norm(map, {}, {}) : map; }

Tensor normalize_learned(const Scope& scope, const Tensor& map) {
  if (!scope->published) return map;
  return instance_norm(map, scope["weight"].tensor({map.size(1)}, 1).to(map.scalar_type()),
                       scope["bias"].tensor({map.size(1)}, 0).to(map.scalar_type()));
}

Tensor leaky(const Tensor& map, double slope) { return at::leaky_relu(map, slope); }

Tensor resampled(const Tensor& map, at::IntArrayRef size) {
  return size_of(map) == size ? map : at::upsample_bilinear2d(map, size, false);
}

Tensor project(const Scope& scope, const Tensor& map, std::int64_t channels, at::IntArrayRef size) {
  // Both steps are linear, so the convolution can run first, on the smaller map.
  const Tensor projected = convolve(scope, map, {channels});
  return leaky(normalize(scope, size.empty() ? projected : resampled(projected, size)));
}

Tensor halve(const Scope& scope, Tensor map, at::IntArrayRef channels) {
  for (std::int64_t step = 0; const std::int64_t width : channels) {
    map = normalize(scope, convolve(scope["model"][3 * step], step > 0 ? leaky(map) : map, {width, 4, 2}));
    ++step;
  }
  return map;
}

}  // namespace refpaint
