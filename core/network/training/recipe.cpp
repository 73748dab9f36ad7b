#include "core/network/training/recipe.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace refpaint {

Recipe Recipe::of_the_paper() {
  return {.follows_paper = true,
          .epochs = 80,
          .batch = 1,
          .crop = 256,
          .rate = 2e-4,
          .losses = {{"psnr", 0},
                     {"detail", 0},
                     {"trust", 0},
                     {"reconstruction", 1},
                     {"perceptual", 0.2},
                     {"style", 250},
                     {"adversarial", 0.2},
                     {"branches", 3}}};
}

double Recipe::rate_at(double done) const {
  // It holds for 20 of 80 epochs, and would reach zero at 120.
  if (follows_paper) return rate * std::min(1.0, (120 - (80 * done)) / 100);
  // A short rise, then half a cosine down to zero.
  return rate * std::min(1.0, done / 0.02) * (1 + std::cos(std::numbers::pi * done)) / 2;
}

}  // namespace refpaint
