#pragma once

#include "core/network/weights.h"

namespace refpaint {

// The critics' tensors have names that start with this. They serve training only.
constexpr const char* critics_name = "critics";

// The paper's discriminator: how real each part of a picture looks. Each call improves its estimates of its
// spectral norms, which it keeps in tensors named "direction".
Tensor criticize(const Scope& critic, const Tensor& picture);

// The weight divided by its largest singular value (Miyato et al. 2018), after one more power iteration on `direction`.
Tensor spectrally_normalized(const Tensor& weight, const Tensor& direction);

}  // namespace refpaint
