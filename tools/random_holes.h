#pragma once

#include "core/picture.h"

namespace refpaint {

// A hard-edged selection such as users make, of 1% to 10% of the picture: a standing figure, a blob or strokes.
Selection random_hole(cv::Size size, cv::RNG& random);

}  // namespace refpaint
