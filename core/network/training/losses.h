#pragma once

#include "core/network/training/pack.h"

namespace refpaint {

// The compact recipe's losses: one value for each sample of the batch, measured in its hole.

// Peak signal-to-noise ratio, in dB, up to 50.
Tensor hole_psnr(const Tensor& picture, const Batch& batch);

// The fine detail that both the estimate and the truth have and the picture lacks, as a share of the truth's.
// Blur raises PSNR and ruins a photo; this is its price.
Tensor lost_detail(const Tensor& picture, const Batch& batch);

// The share of the estimate that is given up. Where either would do, what was really there is better.
Tensor distrust(const Tensor& trust, const Batch& batch);

// The paper's losses: one value for the batch, over whole pictures, with colours from -1 to 1.

Tensor reconstruction_loss(const Tensor& picture, const Tensor& truth);

// Each takes the same layers of a backbone, for the picture and for the truth (Johnson et al. 2016).
Tensor perceptual_loss(at::TensorList picture, at::TensorList truth);
Tensor style_loss(at::TensorList picture, at::TensorList truth);

// Relativistic average least squares (Jolicoeur-Martineau 2018): 0 where each of a critic's scores in `higher`
// lies 1 above the mean of `lower`, and each of those 1 below the mean of `higher`.
Tensor relativistic_loss(const Tensor& higher, const Tensor& lower);

// The texture branch is to show the photo, and the structure branch its structure, through one small layer.
Tensor branch_loss(Weights& weights, const Features& filled, const Batch& batch);

}  // namespace refpaint
