// The network's blocks are plain functions, which ask a `Scope` for each tensor by name and shape. That one
// description checks a stored model, and makes a new one. The names are those of the authors' checkpoints.
#pragma once

#include <ATen/core/Tensor.h>

#include <functional>
#include <optional>
#include <string>

#include "core/network/architecture.h"
#include "model_loader/model.h"

namespace refpaint {

using at::Tensor;

class Weights {
 public:
  // Untrained: each tensor is drawn at random when it is first asked for.
  explicit Weights(const Architecture& architecture);
  explicit Weights(Model model);

  [[nodiscard]] const Architecture& architecture() const { return architecture_; }
  [[nodiscard]] const Model& model() const { return model_; }
  void move_to(at::Device device, at::ScalarType type = at::kFloat);

  // For training: tensors that are missing are drawn at random from now on.
  void allow_new() { is_new_ = true; }
  // For training: `get` gives copies in this type, while the tensors keep theirs.
  void compute_in(std::optional<at::ScalarType> type) { computed_type_ = type; }

  // A new tensor is `mean` plus normal noise.
  Tensor get(const std::string& name, at::IntArrayRef shape, double mean, double deviation);
  // A tensor that follows from untrainable weights alone, computed once.
  Tensor constant(const std::string& name, const std::function<Tensor()>& compute);

 private:
  Architecture architecture_;
  Model model_;
  std::map<std::string, Tensor> constants_;
  std::optional<std::pair<at::Device, at::ScalarType>> place_;
  std::optional<at::ScalarType> computed_type_;
  bool is_new_;
};

class Scope {
 public:
  Scope(Weights& weights, std::string name) : weights_(&weights), name_(std::move(name)) {}

  Scope operator[](const std::string& part) const { return {*weights_, name_ + "." + part}; }
  Scope operator[](std::int64_t index) const { return (*this)[std::to_string(index)]; }
  const Architecture* operator->() const { return &weights_->architecture(); }

  [[nodiscard]] Tensor tensor(at::IntArrayRef shape, double mean, double deviation = 0) const {
    return weights_->get(name_, shape, mean, deviation);
  }
  [[nodiscard]] Tensor constant(const std::function<Tensor()>& compute) const {
    return weights_->constant(name_, compute);
  }

 private:
  Weights* weights_;
  std::string name_;
};

}  // namespace refpaint
