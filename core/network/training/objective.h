#pragma once

#include "core/network/training/backbone.h"
#include "core/network/training/pack.h"
#include "core/network/training/recipe.h"

namespace refpaint {

// A recipe's losses on one batch.
struct Losses {
  std::map<std::string, Tensor> terms;  // Unweighted, by the recipe's names.
  Tensor total;
  Tensor of_critics;  // Undefined without the adversarial loss.
};

// `backbone` may be null if the perceptual and style losses weigh nothing.
Losses compute_losses(Weights& weights, const Outputs& outputs, const Batch& batch, const Recipe& recipe,
                      const Backbone* backbone, std::mt19937& random);

}  // namespace refpaint
