#include "core/network/device.h"

#include <ATen/Context.h>

namespace refpaint {
namespace {

#ifdef REFPAINT_CUDA
constexpr bool built_with_cuda = true;
#else
constexpr bool built_with_cuda = false;
#endif

}  // namespace

std::string obstacle_to_cuda() {
  if (!built_with_cuda) return "the CUDA module is not installed";
  return at::hasCUDA() ? "" : "no NVIDIA GPU and driver answer";
}

DeviceChoice::DeviceChoice(Device wanted, const std::function<std::string()>& find_obstacle) : wanted_(wanted) {
  if (wanted == Device::cpu) return;
  const std::string obstacle = find_obstacle();
  if (obstacle.empty()) {
    current_ = c10::kCUDA;
    at::globalContext().setAllowTF32CuDNN(false);  // Its 10 bits would not give the CPU's results.
  } else if (built_with_cuda || wanted == Device::cuda) {
    give_up_cuda(obstacle);
  }
}

void DeviceChoice::run(const std::function<void(c10::Device)>& work) {
  if (current_.is_cuda()) {
    try {
      return work(current_);
    } catch (const c10::OutOfMemoryError&) {
      give_up_cuda("the GPU is out of memory");
    } catch (const c10::Error& error) {
      const std::string message = error.what_without_backtrace();
      give_up_cuda("the GPU failed (" + message.substr(0, message.find('\n')) + ")");
    }
  }
  work(current_);
}

void DeviceChoice::give_up_cuda(const std::string& cause) {
  if (wanted_ == Device::cuda) {
    throw std::runtime_error("CUDA cannot be used, because " + cause + ": set 'device' to 'auto' or 'cpu'.");
  }
  current_ = c10::kCPU;
  note_ = "The network ran on the CPU, because " + cause + ".";
}

}  // namespace refpaint
