#pragma once

#include "core/network/training/pack.h"

namespace refpaint {

// Each is one value for each sample of the batch, measured in its hole.

// Peak signal-to-noise ratio, in dB, up to 50.
Tensor hole_psnr(const Tensor& picture, const Batch& batch);

// The fine detail that both the estimate and the truth have and the picture lacks, as a share of the truth's.
// Blur raises PSNR and ruins a photo; this is its price.
Tensor lost_detail(const Tensor& picture, const Batch& batch);

// The share of the estimate that is given up. Where either would do, what was really there is better.
Tensor distrust(const Tensor& trust, const Batch& batch);

}  // namespace refpaint
