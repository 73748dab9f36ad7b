#include "core/network/rgtsi.h"

#include <ATen/ops/arange.h>
#include <ATen/ops/avg_pool2d.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/grid_sampler.h>
#include <ATen/ops/replication_pad2d.h>
#include <ATen/ops/stack.h>
#include <ATen/ops/where.h>
#include <ATen/ops/zeros.h>

#include "core/network/network.h"

namespace refpaint {
namespace {

// Everything between the encoders' inputs and the last layer. `known` is at the features' size.
std::pair<Tensor, Features> infer_texture_and_structure(Weights& weights, const Tensor& photo, const Tensor& reference,
                                                        const Tensor& known) {
  const Scope scope(weights, "net_RGTSI.pc_block");
  // The paper shares the encoder's weights; the authors' code does not.
  const Levels photo_levels = encode({weights, "net_EN"}, photo);
  const Levels reference_levels = encode({weights, scope->published ? "net_RefEN" : "net_EN"}, reference);
  const Features of_photo = gather_features(scope, photo_levels);
  const Features of_reference = gather_features(scope, reference_levels);

  // Both kinds go through the same streams, and so as one batch.
  const Tensor aligned =
      at::cat({align_features(scope["TextureAlignment"], of_photo.texture, of_reference.texture),
               align_features(scope["StructureAlignment"], of_photo.structure, of_reference.structure)});
  const auto filled = fill_features(scope, aligned, known.defined() ? known.repeat({2, 1, 1, 1}) : known).chunk(2);
  const Tensor equalized = fuse_and_equalize(scope, {filled[0], filled[1]});
  return {decode({weights, "net_DE"}, add_skips(scope, photo_levels, equalized)), {filled[0], filled[1]}};
}

Outputs run_published(Weights& weights, const Inputs& inputs) {
  const std::array<std::int64_t, 2> size = {network_side, network_side};  // Its weights are tied to this.
  const Tensor known = (resampled(known_of(inputs.photo), size) > 0.999).to(inputs.photo.scalar_type());
  std::vector<Tensor> photo = resampled(colors_of(inputs.photo) * known_of(inputs.photo), size).split(1, 1);
  constexpr std::array hole_color = {123.0, 104.0, 117.0};
  for (std::size_t c = 0; c < hole_color.size(); ++c) {
    photo[c] = centred(at::where(known > 0, photo[c], hole_color[c] / 255));
  }
  photo.insert(photo.end(), 3, known);
  const Tensor reference = centred(resampled(colors_of(inputs.reference) * known_of(inputs.reference), size));

  const auto [decoded, filled] = infer_texture_and_structure(weights, at::cat(photo, 1), reference, {});
  const Tensor picture = convolve({weights, "net_DE.Decoder_6.model.1"}, decoded,
                                  {.channels = 3, .kernel = 4, .stride = 2, .bias = true, .transposed = true});
  return {resampled((picture.to(at::kFloat).tanh() + 1) / 2, size_of(inputs.photo)), {}, {}, {}, filled};
}

// Pixel p of the result is the picture's at p + flow(p).
Tensor displaced(const Tensor& picture, const Tensor& flow) {
  const auto coordinate = [&](std::int64_t axis) {
    const std::int64_t length = flow.size(3 - axis);
    const Tensor centres = at::arange(length, flow.options()) + 0.5;
    return centred((flow.select(1, axis) + (axis == 0 ? centres : centres.unsqueeze(1))) / length);
  };
  constexpr std::int64_t bicubic = 2;
  constexpr std::int64_t repeat_border = 1;
  return at::grid_sampler(picture, at::stack({coordinate(0), coordinate(1)}, 3), bicubic, repeat_border, false);
}

// How wrong two candidates are around the hole, carried into it, and how far they differ from each other.
Tensor signs_of_error(const Tensor& photo, const Tensor& candidate, const Tensor& rival, const Tensor& compared) {
  const auto gap = [](const Tensor& first, const Tensor& second) { return (first - second).abs().sum(1, true); };
  const Tensor share = at::avg_pool2d(compared, 4);
  const Tensor errors = at::avg_pool2d(at::cat({gap(photo, candidate), gap(photo, rival)}, 1) * compared, 4);
  const Tensor inward = resampled(continued_smoothly(errors / share.clamp_min(1e-3), share), size_of(photo));
  return (3 * at::cat({inward, gap(candidate, rival)}, 1).sqrt()) - 1;
}

// The compact network does not paint from nothing. It chooses between two alignments, moves and recolours that
// candidate (or, with no estimate, the reference), says how far to trust it, and improves on a smooth fill
// for the rest.
Outputs run_compact(Weights& weights, const Inputs& inputs) {
  const Tensor known = known_of(inputs.photo);
  const Tensor estimated = known_of(inputs.estimate);
  const Tensor has_estimate = estimated.amax({2, 3}, true);
  // The paper's way to give no reference is a black one.
  const Tensor reference = inputs.reference * (colors_of(inputs.reference).amax({1, 2, 3}, true) > 0);
  const Tensor candidate = at::where(has_estimate > 0, inputs.estimate, reference);
  const Tensor offered = known_of(candidate);
  const Tensor smooth = continued_smoothly(colors_of(inputs.photo), known);
  const Tensor candidate_colors = smooth.lerp(colors_of(candidate), offered);

  const Tensor in_reference = known_of(reference);
  const Tensor rival = candidate_colors.lerp(colors_of(reference), in_reference * offered);
  const Tensor first_fill = smooth.lerp(candidate_colors, estimated * (1 - known));
  const Tensor of_both =
      at::cat({estimated, offered, in_reference, signs_of_error(smooth, candidate_colors, rival, known * offered)}, 1);
  const auto described = [&](const Tensor& colors, const Tensor& shown) {
    return at::cat({(4 * colors) - 2, 4 * (candidate_colors - colors), 4 * (rival - colors), centred(shown), of_both},
                   1);
  };
  const auto [decoded, filled] = infer_texture_and_structure(
      weights, described(first_fill, known), described(smooth.lerp(colors_of(reference), in_reference), in_reference),
      at::avg_pool2d(known.maximum(offered / 2), 8));

  const auto head = convolve({weights, "net_DE.head"}, decoded, {.channels = 10, .kernel = 3, .gain = 0.01})
                        .to(at::kFloat)
                        .split_with_sizes({3, 1, 2, 3, 1}, 1);
  const auto enlarged = [&](const Tensor& map) { return resampled(map, size_of(known)); };
  const Tensor invented = smooth + enlarged(head[0] / 4);
  const Tensor trust = offered * enlarged((2 * head[1]) + (3 * has_estimate)).sigmoid();
  // These are applied to the full-resolution reference, whose detail they should leave alone.
  const Tensor flow = enlarged(at::avg_pool2d(head[2], 4));
  const Tensor tint = enlarged(at::avg_pool2d(head[3], 2) / 16);
  const Tensor choice = in_reference * offered * enlarged(((3 * at::avg_pool2d(head[4], 2)) - 1).sigmoid());
  return {invented.lerp(displaced(candidate_colors.lerp(rival, choice), flow) + tint, trust), trust, flow, choice,
          filled};
}

}  // namespace

Outputs rgtsi(Weights& weights, const Inputs& inputs) {
  if (weights.architecture().published) return run_published(weights, inputs);

  constexpr std::int64_t coarsest_step = 64;
  const std::int64_t height = inputs.photo.size(2);
  const std::int64_t width = inputs.photo.size(3);
  const auto padded = [&](const Tensor& map) {
    return at::replication_pad2d(map, {0, -width & (coarsest_step - 1), 0, -height & (coarsest_step - 1)});
  };
  const auto cropped = [&](const Tensor& map) { return map.narrow(2, 0, height).narrow(3, 0, width); };
  const auto [picture, trust, flow, choice, filled] =
      run_compact(weights, {padded(inputs.photo), padded(inputs.reference), padded(inputs.estimate)});
  return {cropped(picture), cropped(trust), cropped(flow), cropped(choice), filled};
}

void touch_every_tensor(Weights& weights) {
  const Tensor blank = at::zeros({1, 4, 1, 1});
  rgtsi(weights, {blank, blank, blank});
}

Tensor continued_smoothly(const Tensor& colors, const Tensor& known) {
  if (known.size(2) * known.size(3) == 1) return at::where(known > 0, colors, 0.5);
  const auto halved = [](const Tensor& map) { return at::avg_pool2d(map, 2, 2, 0, true); };
  const Tensor share = halved(known);
  const Tensor coarse = continued_smoothly(halved(colors * known) / share.clamp_min(1e-4), (2 * share).clamp_max(1));
  Tensor filled = resampled(coarse, size_of(known)).lerp(colors, known);
  // Diffusion on the small levels, which decide the fill's shape.
  for (int round = 0; round < (known.size(2) * known.size(3) <= 9216 ? 3 : 0); ++round) {
    filled = at::avg_pool2d(at::replication_pad2d(filled, {1, 1, 1, 1}), 3, 1).lerp(colors, known);
  }
  return filled;
}

}  // namespace refpaint
