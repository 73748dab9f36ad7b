#include <ATen/ops/avg_pool2d.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/max_pool2d.h>
#include <ATen/ops/where.h>

#include "core/network/blocks.h"

namespace refpaint {
namespace {

// A partial convolution (Liu et al. 2018): it reads only what is known, makes up for what it could
// not read, and leaves known whatever it reached.
Tensor fill_partially(const Scope& scope, const Tensor& map, Tensor& known, std::int64_t kernel) {
  const Tensor share = at::avg_pool2d(known, kernel, 1, kernel / 2);
  const Tensor sum = convolve(scope["input_conv"], map * known, {map.size(1), kernel});
  known = at::max_pool2d(known, kernel, 1, kernel / 2);
  return sum * (known / share.clamp_min(0.25));
}

// In the authors' code the mask is all ones, and its kernel is stored and random. The divisor is then a constant.
Tensor fill_as_published(const Scope& scope, const Tensor& map, std::int64_t kernel) {
  const std::int64_t channels = map.size(1);
  const Scope mask_kernel = scope["mask_conv.weight"];
  const Tensor factor = mask_kernel.constant([&] {
    const Tensor summed = mask_kernel.tensor({channels, channels, kernel, kernel}, 1).detach().sum(1, true, at::kFloat);
    const Tensor divisor = at::conv2d(summed.new_ones({1, 1, map.size(2), map.size(3)}), summed, {}, 1, kernel / 2);
    return at::where(divisor == 0, 0, divisor.reciprocal()).contiguous(at::MemoryFormat::ChannelsLast);
  });
  // In single precision whatever the weights, since a divisor may be tiny.
  return convolve(scope["input_conv"], map, {channels, kernel}) * factor;
}

}  // namespace

Tensor fill_features(const Scope& scope, const Tensor& aligned, const Tensor& known) {
  const Scope narrow = scope["down.model.0"];
  const Tensor start = project(narrow, aligned, scope->features);
  std::vector<Tensor> streams;
  for (const std::int64_t kernel : {3, 5, 7}) {
    Tensor map = start;
    Tensor reached = known.defined() ? known.to(map.scalar_type()) : known;
    for (std::int64_t i = 0; i < scope->fill_layers; ++i) {
      const Scope layer = scope["cov_" + std::to_string(kernel)][i];
      map = scope->published ? fill_as_published(layer["conv"], map, kernel)
                             : fill_partially(layer["conv"], map, reached, kernel);
      map = leaky(normalize_learned(layer["bn"], map));
    }
    streams.push_back(map);
  }
  if (scope->published) return project(narrow, at::cat(streams, 1), scope->features);
  // The streams do not reach the middle of a large hole, where the deep levels still have something to say.
  return start + project(scope["merge"], at::cat(streams, 1), scope->features);
}

}  // namespace refpaint
