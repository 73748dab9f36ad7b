#pragma once

#include <c10/core/Device.h>

#include <functional>
#include <string>

#include "core/network/network.h"

namespace refpaint {

// Why this process cannot use CUDA, as a clause, or empty if it can.
std::string obstacle_to_cuda();

// Where the network runs. `Device::automatic` gives way to the CPU and says so; `Device::cuda` throws instead.
class DeviceChoice {
 public:
  explicit DeviceChoice(Device wanted, const std::function<std::string()>& find_obstacle = obstacle_to_cuda);

  // Runs `work` on the current device, and again on the CPU if the GPU fails.
  void run(const std::function<void(c10::Device)>& work);

  [[nodiscard]] c10::Device current() const { return current_; }
  [[nodiscard]] const std::string& note() const { return note_; }

 private:
  void give_up_cuda(const std::string& cause);

  Device wanted_;
  c10::Device current_ = c10::kCPU;
  std::string note_;
};

}  // namespace refpaint
