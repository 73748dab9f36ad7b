#pragma once

#include "core/network/blocks.h"

namespace refpaint {

// [batch, 4, height, width] each: RGB from 0 to 1, and an alpha of 1 where it is known and 0 elsewhere.
struct Inputs {
  Tensor photo;
  Tensor reference;
  Tensor estimate;  // Unknown throughout where there is none.
};

// At the inputs' size. See `NetworkOutput`; the published network gives only the picture.
struct Outputs {
  Tensor picture;
  Tensor trust;
  Tensor flow;
  Tensor choice;
  Features filled;  // The two branches, for their losses.
};

inline Tensor colors_of(const Tensor& rgba) { return rgba.narrow(1, 0, 3); }
inline Tensor centred(const Tensor& colors) { return (2 * colors) - 1; }
inline Tensor known_of(const Tensor& rgba) { return rgba.narrow(1, 3, 1); }

// The network, in whichever configuration the weights are. The inputs may have any size.
Outputs rgtsi(Weights& weights, const Inputs& inputs);

// Runs the network once, which makes untrained weights and checks the names and shapes of stored ones.
void touch_every_tensor(Weights& weights);

// The known colours, continued smoothly. The compact network starts from this, and has to beat it.
Tensor continued_smoothly(const Tensor& colors, const Tensor& known);

}  // namespace refpaint
