#include "core/network/training/losses.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/adaptive_avg_pool2d.h>
#include <ATen/ops/avg_pool2d.h>

namespace refpaint {
namespace {

Tensor hole_of(const Batch& batch) { return 1 - known_of(batch.inputs.photo); }

// The change between neighbouring pixels, summed over blocks so that texture counts wherever it lies exactly.
Tensor detail(const Tensor& picture, const Tensor& region) {
  const Tensor gray = picture.mean(1, true);
  const Tensor change = (gray - gray.roll(1, 2)).abs() + (gray - gray.roll(1, 3)).abs();
  return at::avg_pool2d(change * region, 16, 16, 0, true);
}

Tensor mean_distance(const Tensor& first, const Tensor& second) { return (first - second).abs().mean(); }

Tensor gram_matrix(const Tensor& map) {
  const Tensor rows = map.flatten(2);
  return rows.bmm(rows.transpose(1, 2)) / rows[0].numel();
}

}  // namespace

Tensor hole_psnr(const Tensor& picture, const Batch& batch) {
  const Tensor hole = hole_of(batch);
  const Tensor error = ((picture - batch.truth).square() * hole).mean({1, 2, 3}) / hole.mean({1, 2, 3});
  return -10 * (error + 1e-5).log10();
}

Tensor lost_detail(const Tensor& picture, const Batch& batch) {
  const Tensor region = hole_of(batch) * known_of(batch.inputs.estimate);
  const Tensor of_truth = detail(batch.truth, region);
  const Tensor owed = of_truth.minimum(detail(colors_of(batch.inputs.estimate), region));
  return (owed - detail(picture, region)).relu().sum({1, 2, 3}) / (of_truth.sum({1, 2, 3}) + 1e-3);
}

Tensor distrust(const Tensor& trust, const Batch& batch) {
  const Tensor hole = hole_of(batch);
  return (hole * known_of(batch.inputs.estimate) * (1 - trust)).sum({1, 2, 3}) / hole.sum({1, 2, 3});
}

Tensor reconstruction_loss(const Tensor& picture, const Tensor& truth) {
  return mean_distance(centred(picture), centred(truth));
}

Tensor perceptual_loss(at::TensorList picture, at::TensorList truth) {
  Tensor sum = picture[0].new_zeros({});
  for (std::size_t i = 0; i < picture.size(); ++i) sum = sum + mean_distance(picture[i], truth[i]);
  return sum;
}

Tensor style_loss(at::TensorList picture, at::TensorList truth) {
  Tensor sum = picture[0].new_zeros({});
  for (std::size_t i = 0; i < picture.size(); ++i) {
    sum = sum + mean_distance(gram_matrix(picture[i]), gram_matrix(truth[i]));
  }
  return sum;
}

Tensor relativistic_loss(const Tensor& higher, const Tensor& lower) {
  return ((higher - lower.mean() - 1).square().mean() + (lower - higher.mean() + 1).square().mean()) / 2;
}

Tensor branch_loss(Weights& weights, const Features& filled, const Batch& batch) {
  const auto loss = [&](const Tensor& branch, const Tensor& wanted) {
    const Tensor shown = convolve({weights, "net_RGTSI.loss.0.down_model.0"}, branch, {.channels = 3, .bias = true});
    return mean_distance(shown.to(at::kFloat).tanh(), centred(at::adaptive_avg_pool2d(wanted, size_of(branch))));
  };
  return loss(filled.texture, batch.truth) + loss(filled.structure, batch.structure);
}

}  // namespace refpaint
