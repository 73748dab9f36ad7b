#include <ATen/Parallel.h>
#include <ATen/ops/from_blob.h>
#include <c10/core/InferenceMode.h>

#include "core/network/device.h"
#include "core/network/rgtsi.h"

namespace refpaint {
namespace {

Tensor as_map(std::span<const float> pixels, const NetworkInput& input, at::Device device) {
  std::vector<float> copy(pixels.begin(), pixels.end());
  copy.resize(input.photo.size());  // A missing estimate is unknown throughout.
  return at::from_blob(copy.data(), {1, input.height, input.width, 4}).permute({0, 3, 1, 2}).clone().to(device);
}

std::vector<float> as_rows(const Tensor& map) {
  if (!map.defined()) return {};
  const Tensor rows = map.permute({0, 2, 3, 1}).to(at::kCPU).contiguous();
  if (!rows.isfinite().all().item<bool>()) {
    throw std::runtime_error(
        "The model gives values that are not numbers: choose another, or none for the shipped one.");
  }
  return {rows.const_data_ptr<float>(), rows.const_data_ptr<float>() + rows.numel()};
}

class TorchNetwork : public Network {
 public:
  TorchNetwork(const char* model, Device wanted) : device_(wanted), weights_(load_model(model)) {
    device_.run([&](at::Device device) { weights_.move_to(device); });
  }

  NetworkOutput infer(const NetworkInput& input) override {
    // The compact network's operators are so short that its threads mostly wait, and on a busy machine they spin.
    const int threads = weights_.architecture().published ? input.threads : 1;
    if (at::get_num_threads() != threads) at::set_num_threads(threads);
    NetworkOutput output;
    device_.run([&](at::Device device) {
      weights_.move_to(device);
      const c10::InferenceMode no_gradients;
      const Outputs maps = rgtsi(weights_, {as_map(input.photo, input, device), as_map(input.reference, input, device),
                                            as_map(input.estimate, input, device)});
      output = {as_rows(maps.picture), as_rows(maps.trust), as_rows(maps.flow), as_rows(maps.choice)};
    });
    return output;
  }

  [[nodiscard]] Device device() const override { return device_.current().is_cuda() ? Device::cuda : Device::cpu; }
  [[nodiscard]] std::string device_note() const override { return device_.note(); }

 private:
  DeviceChoice device_;
  Weights weights_;
};

}  // namespace
}  // namespace refpaint

refpaint::Network* refpaint_open_network(const char* model, refpaint::Device device) {
  at::set_num_threads(1);  // It loads beside other work, where waiting threads would spin.
  return new refpaint::TorchNetwork(model, device);
}
