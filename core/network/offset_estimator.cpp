#include <ATen/ops/cat.h>
#include <ATen/ops/max_pool2d.h>

#include "core/network/blocks.h"

namespace refpaint {
namespace {

constexpr double slope = 0.01;

// A non-local block (Wang et al. 2018), which lets a match be found at any distance.
Tensor attend(const Scope& scope, const Tensor& map) {
  const Convolution narrow{.channels = map.size(1) / 2, .bias = true, .gain = 0.5};
  const auto pooled = [&](const char* name) {
    return at::max_pool2d(convolve(scope[name][0], map, narrow), 2, 2, 0, 1, true).flatten(2);
  };
  const Tensor queries = convolve(scope["theta"], map, narrow);
  const Tensor attention = pooled("phi").transpose(1, 2).bmm(queries.flatten(2)).softmax(1);
  const Tensor gathered = pooled("g").bmm(attention).view_as(queries);
  return map + normalize_learned(scope["W.1"], convolve(scope["W.0"], gathered,
                                                        {.channels = map.size(1), .bias = true, .gain = 0.3}));
}

}  // namespace

// The dynamic offset estimator of Shim et al. (2020).
Tensor estimate_offsets(const Scope& scope, const Tensor& photo, const Tensor& reference) {
  const Scope estimator = scope["offset_estimator"];
  Convolution step{.channels = scope->offset_width, .kernel = 3, .stride = 2, .bias = true};
  std::array<Tensor, 3> down;
  Tensor map = at::cat({photo, reference}, 1);
  for (std::size_t i = 0; i < down.size(); ++i) {
    map = down[i] = leaky(convolve(estimator["downblock" + std::to_string(i + 1)][0], map, step), slope);
  }
  step.transposed = true;
  step.gain = 0.6;
  for (std::size_t i = 1; i <= down.size(); ++i) {
    map = attend(estimator["attentionblock" + std::to_string(i)], map) + down[down.size() - i];
    map = leaky(convolve(estimator["upblock" + std::to_string(i)][0], map, step), slope);
  }
  map =
      convolve(estimator["channelscaling_block"], map, {.channels = scope->offset_features, .kernel = 3, .bias = true});
  return convolve(scope["offset_conv"], map, {.channels = 18, .kernel = 3, .gain = 0.02});
}

}  // namespace refpaint
