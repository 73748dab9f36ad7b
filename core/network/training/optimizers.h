#pragma once

#include <memory>

#include "core/network/training/objective.h"

namespace torch::optim {
class AdamW;
}

namespace refpaint {

// Moves the network and its critics, each down its own loss.
class Optimizers {
 public:
  Optimizers(const Weights& weights, const Recipe& recipe);
  ~Optimizers();

  void step(const Losses& losses, double rate);

  // What they remember of earlier steps, under names that no weight has.
  [[nodiscard]] std::map<std::string, Tensor> moments() const;
  void restore(const std::map<std::string, Tensor>& moments, int steps_done);

 private:
  std::map<std::string, Tensor> tensors_;
  std::vector<Tensor> of_network_;
  std::vector<Tensor> of_critics_;
  std::unique_ptr<torch::optim::AdamW> adam_;
  bool clips_;
};

}  // namespace refpaint
