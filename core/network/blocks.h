// The boxes of the paper's figure, in order. Each is defined in the file of its name.
#pragma once

#include <array>

#include "core/network/layers.h"

namespace refpaint {

// From half the picture's size down to a 64th.
using Levels = std::array<Tensor, 6>;

// Maps at an eighth of the picture's size.
struct Features {
  Tensor texture;
  Tensor structure;
};

// encoder.cpp
Levels encode(const Scope& scope, const Tensor& picture);

// residual_blocks.cpp
Tensor residual_blocks(const Scope& scope, Tensor map);

// texture_and_structure.cpp: the shallow levels hold texture, and the deep ones structure.
Features gather_features(const Scope& scope, const Levels& levels);

// offset_estimator.cpp: (dy, dx) for each tap of a 3x3 kernel.
Tensor estimate_offsets(const Scope& scope, const Tensor& photo, const Tensor& reference);

// feature_alignment.cpp: the photo's features, with the reference's moved onto them.
Tensor align_features(const Scope& scope, const Tensor& photo, const Tensor& reference);

// multi_scale_filling.cpp: partial convolutions of 3, 5 and 7. `known` has one channel, from 0 to 1.
Tensor fill_features(const Scope& scope, const Tensor& aligned, const Tensor& known);

// feature_equalization.cpp: fuses the two kinds, and evens them out across channels and space.
Tensor fuse_and_equalize(const Scope& scope, const Features& filled);

// decoder.cpp
Levels add_skips(const Scope& scope, const Levels& levels, const Tensor& equalized);
// Up to half the picture's size. Each configuration has its own last layer.
Tensor decode(const Scope& scope, const Levels& skips);

}  // namespace refpaint
