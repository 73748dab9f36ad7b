// The weights and inputs, all from one formula, for which parity/expected.safetensors holds what the
// authors' code gives. See parity/README.md.
#pragma once

#include "core/network/rgtsi.h"

namespace refpaint {

constexpr double parity_tolerance = 3e-3;

Model parity_model();
Inputs parity_inputs();
// The largest difference from the authors' output, on their scale of -1 to 1.
double parity_error(const Tensor& picture);

}  // namespace refpaint
