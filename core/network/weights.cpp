#include "core/network/weights.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/randn.h>

#include "model_loader/model_error.h"

namespace refpaint {

Weights::Weights(const Architecture& architecture) : architecture_(architecture), is_new_(true) {
  model_.metadata[architecture_key] = architecture.json();
}

Weights::Weights(Model model)
    : architecture_(
          blaming(model.file_of(""), [&] { return Architecture::from_json(model.metadata[architecture_key]); })),
      model_(std::move(model)),
      is_new_(false) {}

void Weights::move_to(at::Device device, at::ScalarType type) {
  if (std::exchange(place_, std::pair(device, type)) == std::pair(device, type)) return;
  constants_.clear();
  for (auto& [name, tensor] : model_.tensors) {
    tensor = tensor.detach().to(device, type);
    if (tensor.dim() == 4) tensor = tensor.contiguous(at::MemoryFormat::ChannelsLast);
  }
}

Tensor Weights::get(const std::string& name, at::IntArrayRef shape, double mean, double deviation) {
  const auto found = model_.tensors.find(name);
  if (found == model_.tensors.end()) {
    if (!is_new_) throw ModelError(model_.file_of(name), "it lacks '" + name + "'");
    return model_.tensors[name] = (at::randn(shape) * deviation) + mean;
  }
  if (found->second.sizes() != shape) {
    throw ModelError(model_.file_of(name),
                     c10::str("'", name, "' has the shape ", found->second.sizes(), " and not ", shape));
  }
  return computed_type_ ? found->second.to(*computed_type_) : found->second;
}

Tensor Weights::constant(const std::string& name, const std::function<Tensor()>& compute) {
  Tensor& known = constants_[name];
  if (!known.defined()) known = compute();
  return known;
}

}  // namespace refpaint
