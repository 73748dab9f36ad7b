#pragma once

#include <vector>

#include "core/network/weights.h"

namespace refpaint {

// A classifier trained on ImageNet, whose inner layers judge how a picture looks: VGG-16 or ResNet-18, with the
// tensor names of torchvision and timm.
class Backbone {
 public:
  Backbone(const std::filesystem::path& file, at::Device device);

  struct Layers {
    std::vector<Tensor> perceptual;
    std::vector<Tensor> style;
  };
  // `picture` is RGB from 0 to 1.
  [[nodiscard]] Layers operator()(const Tensor& picture) const;

 private:
  [[nodiscard]] Tensor stored(const std::string& name) const;
  [[nodiscard]] Layers run_vgg(Tensor map) const;
  [[nodiscard]] Layers run_resnet(Tensor map) const;

  std::filesystem::path file_;
  std::map<std::string, Tensor> tensors_;
};

}  // namespace refpaint
