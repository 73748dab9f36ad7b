#include "core/network/training/backbone.h"

#include <ATen/TensorOperators.h>
#include <ATen/ops/batch_norm.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/max_pool2d.h>
#include <ATen/ops/tensor.h>

#include "model_loader/model_error.h"
#include "model_loader/safetensors.h"

namespace refpaint {

Backbone::Backbone(const std::filesystem::path& file, at::Device device) : file_(file) {
  const Model model = blaming(file, [&] { return read_safetensors(file); });
  for (const auto& [name, tensor] : model.tensors) {
    if (tensor.dim() != 2) tensors_[name] = tensor.to(device);  // Not the classifier itself, which is most of VGG.
  }
}

Tensor Backbone::stored(const std::string& name) const {
  if (!tensors_.contains(name))
    throw ModelError(file_, "it lacks '" + name + "', and so is neither VGG-16 nor ResNet-18");
  return tensors_.at(name);
}

Backbone::Layers Backbone::operator()(const Tensor& picture) const {
  const auto by_channel = [&](at::ArrayRef<float> values) {
    return at::tensor(values).to(picture.device()).view({3, 1, 1});
  };
  const Tensor map = (picture - by_channel({0.485F, 0.456F, 0.406F})) / by_channel({0.229F, 0.224F, 0.225F});
  return tensors_.contains("conv1.weight") ? run_resnet(map) : run_vgg(map);
}

Backbone::Layers Backbone::run_vgg(Tensor map) const {
  std::vector<std::vector<Tensor>> relu;  // By block, and by layer in it.
  int index = 0;
  for (const int layers : {2, 2, 3, 3, 2}) {
    relu.emplace_back();
    for (int layer = 0; layer < layers; ++layer, index += 2) {
      const std::string name = "features." + std::to_string(index);
      map = relu.back().emplace_back(at::conv2d(map, stored(name + ".weight"), stored(name + ".bias"), 1, 1).relu());
    }
    map = at::max_pool2d(map, 2);
    ++index;
  }
  return {{relu[0][0], relu[1][0], relu[2][0], relu[3][0], relu[4][0]},
          {relu[1][1], relu[2][2], relu[3][2], relu[4][1]}};
}

// Its stem and four stages stand in for VGG's five blocks.
Backbone::Layers Backbone::run_resnet(Tensor map) const {
  const auto layer = [&](const Tensor& input, const std::string& convolution, const std::string& norm, int stride) {
    const Tensor weight = stored(convolution + ".weight");
    return at::batch_norm(at::conv2d(input, weight, {}, stride, weight.size(2) / 2), stored(norm + ".weight"),
                          stored(norm + ".bias"), stored(norm + ".running_mean"), stored(norm + ".running_var"), false,
                          0, 1e-5, true);
  };
  Layers layers{{layer(map, "conv1", "bn1", 2).relu()}, {}};
  map = at::max_pool2d(layers.perceptual[0], 3, 2, 1);
  for (int stage = 1; stage <= 4; ++stage) {
    for (int block = 0; block < 2; ++block) {
      const std::string name = c10::str("layer", stage, ".", block, ".");
      const bool halves = stage > 1 && block == 0;
      const Tensor inner = layer(map, name + "conv1", name + "bn1", halves ? 2 : 1).relu();
      const Tensor shortcut = halves ? layer(map, name + "downsample.0", name + "downsample.1", 2) : map;
      map = (shortcut + layer(inner, name + "conv2", name + "bn2", 1)).relu();
      (block == 0 ? layers.perceptual : layers.style).push_back(map);
    }
  }
  return layers;
}

}  // namespace refpaint
