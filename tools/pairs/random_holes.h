#pragma once

#include "core/picture.h"

namespace refpaint {

// A hard-edged selection such as users make, of 1% to 10% of the picture: a standing figure, a blob or strokes.
Selection random_hole(cv::Size size, cv::RNG& random);

// The paper sorts masks by the share that they cover, from 10-20% to 50-60%.
constexpr int mask_bands = 5;

// Scribbles all over the picture, that cover a share in the band of this index.
cv::Mat1b irregular_hole(cv::Size size, int band, cv::RNG& random);

}  // namespace refpaint
