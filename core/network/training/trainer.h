#pragma once

#include <filesystem>
#include <optional>

#include "core/network/network.h"
#include "core/network/training/recipe.h"

namespace refpaint {

struct TrainJob {
  std::filesystem::path pack;
  std::filesystem::path output;
  std::filesystem::path model;  // To start from, or empty.
  bool published = false;       // The configuration of a new model.
  Recipe recipe;
  std::optional<int> steps;  // Instead of the recipe's epochs.
  std::filesystem::path backbone;
  bool in_bfloat16 = false;
  int validate_every = 1000;
  Device device = Device::automatic;
  unsigned seed = 1;
};

// Prints progress and validation figures, and writes NAME.csv and NAME-samples/ beside the model. At each validation
// it saves the model, and NAME.state, from which the same job goes on if it is stopped and started again.
void train(const TrainJob& job);

}  // namespace refpaint
