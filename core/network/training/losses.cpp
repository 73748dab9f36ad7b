#include "core/network/training/losses.h"

#include <ATen/TensorOperators.h>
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

}  // namespace refpaint
