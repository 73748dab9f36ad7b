#include "core/network/training/optimizers.h"

#include <torch/nn/utils/clip_grad.h>
#include <torch/optim/adamw.h>

#include "core/network/training/critic.h"

namespace refpaint {

using torch::optim::AdamWParamState;

Optimizers::Optimizers(const Weights& weights, const Recipe& recipe) : clips_(!recipe.follows_paper) {
  std::vector<Tensor> all;
  for (const auto& [name, tensor] : weights.model().tensors) {
    if (name.ends_with(".direction")) continue;
    all.push_back(tensors_[name] = tensor.requires_grad_());
    (name.starts_with(critics_name) ? of_critics_ : of_network_).push_back(tensor);
  }
  // Without decay, AdamW is Adam.
  adam_ = std::make_unique<torch::optim::AdamW>(
      all, recipe.follows_paper ? torch::optim::AdamWOptions().betas({0.5, 0.999}).weight_decay(0)
                                : torch::optim::AdamWOptions().betas({0.9, 0.99}).weight_decay(0.02));
}

Optimizers::~Optimizers() = default;

void Optimizers::step(const Losses& losses, double rate) {
  adam_->zero_grad();
  losses.total.backward({}, false, false, of_network_);
  if (losses.of_critics.defined()) losses.of_critics.backward({}, false, false, of_critics_);
  if (clips_) torch::nn::utils::clip_grad_norm_(of_network_, 1);
  adam_->param_groups()[0].options().set_lr(rate);
  adam_->step();
}

std::map<std::string, Tensor> Optimizers::moments() const {
  std::map<std::string, Tensor> moments;
  for (const auto& [name, tensor] : tensors_) {
    const auto found = adam_->state().find(tensor.unsafeGetTensorImpl());
    if (found == adam_->state().end()) continue;  // No loss reaches it.
    const auto& state = dynamic_cast<const AdamWParamState&>(*found->second);
    moments["mean." + name] = state.exp_avg();
    moments["square." + name] = state.exp_avg_sq();
  }
  return moments;
}

void Optimizers::restore(const std::map<std::string, Tensor>& moments, int steps_done) {
  for (const auto& [name, tensor] : tensors_) {
    if (!moments.contains("mean." + name)) continue;
    auto state = std::make_unique<AdamWParamState>();
    state->step(steps_done);
    state->exp_avg(at::empty_like(tensor).copy_(moments.at("mean." + name)));
    state->exp_avg_sq(at::empty_like(tensor).copy_(moments.at("square." + name)));
    adam_->state()[tensor.unsafeGetTensorImpl()] = std::move(state);
  }
}

}  // namespace refpaint
