// Checks the network on the best device at hand against the CPU and the authors' output, and times it.
// It needs no GoogleTest, so that it runs on a bare GPU machine.
#include <ATen/Context.h>
#include <ATen/Parallel.h>
#include <ATen/core/grad_mode.h>
#include <ATen/ops/randn.h>
#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <ctime>
#include <iostream>

#ifdef REFPAINT_CUDA
#include <ATen/cuda/CUDAGraph.h>
#include <c10/cuda/CUDAGuard.h>
#endif

#include "core/network/deformable_convolution.h"
#include "core/network/device.h"
#include "tests/network/parity.h"
#include "tests/network/plain_operators.h"

namespace refpaint {
namespace {

class Checks {
 public:
  void expect_below(const std::string& what, double value, double limit) {
    std::cout << what << ": " << value << (value < limit ? ", below " : ", FAILED to stay below ") << limit << '\n';
    passed_ = passed_ && value < limit;
  }
  [[nodiscard]] bool passed() const { return passed_; }

 private:
  bool passed_ = true;
};

// Medians, after one run to warm up. Reading a value waits for the GPU.
void print_time(const std::string& what, at::Device device, const std::function<Tensor()>& work) {
  std::vector<double> wall;
  std::vector<double> cores;
  for (int run = 0; run < (device.is_cuda() ? 50 : 4); ++run) {
    const auto start = std::chrono::steady_clock::now();
    const std::clock_t start_of_cores = std::clock();
    work().sum().item<float>();
    wall.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    cores.push_back(1000.0 * static_cast<double>(std::clock() - start_of_cores) / CLOCKS_PER_SEC);
  }
  const auto median = [](std::vector<double> times) {
    std::sort(times.begin() + 1, times.end());
    return times[times.size() / 2];
  };
  std::cout << what << ": " << median(wall) << " ms, " << median(cores) << " core-ms (the first run: " << wall[0]
            << " ms, " << cores[0] << " core-ms)\n";
}

Inputs on(const Inputs& inputs, at::Device device) {
  return {inputs.photo.to(device), inputs.reference.to(device), inputs.estimate.to(device)};
}

double relative_error(const Tensor& value, const Tensor& expected) {
  return ((value.cpu() - expected).norm() / expected.norm()).item<double>();
}

// The picture, then the gradient of its mean square by all weights.
std::array<Tensor, 2> compact_results(at::Device device) {
  Weights weights(load_model(REFPAINT_SOURCE "/data/compact.safetensors"));
  weights.move_to(device);
  for (const auto& [name, tensor] : weights.model().tensors) tensor.requires_grad_();
  const Tensor picture = rgtsi(weights, on(parity_inputs(), device)).picture;
  picture.square().mean().backward();
  std::vector<Tensor> gradients;
  for (const auto& [name, tensor] : weights.model().tensors) gradients.push_back(tensor.grad().flatten());
  return {picture.detach(), at::cat(gradients)};
}

void check_deformable_convolution(at::Device device, Checks& checks) {
  at::manual_seed(1);
  const std::array values = {at::randn({1, 768, 32, 32}), at::randn({1, 18, 32, 32}) * 3, at::randn({768, 768, 3, 3})};
  const auto results = [&](at::Device where, auto convolution) {
    std::array<Tensor, 3> in;
    for (std::size_t i = 0; i < in.size(); ++i) in[i] = values[i].to(where).detach().requires_grad_();
    const Tensor output = convolution(in[0], in[1], in[2]);
    output.square().sum().backward();
    return std::array{output.detach(), in[0].grad(), in[1].grad()};
  };
  const auto ours = results(device, deformable_convolution);
  const auto plain = results(at::kCPU, plain_deformable_convolution);
  checks.expect_below("deformable convolution against plain operators on the CPU", relative_error(ours[0], plain[0]),
                      1e-4);
  checks.expect_below("  its gradient by the map", relative_error(ours[1], plain[1]), 1e-4);
  checks.expect_below("  its gradient by the offsets", relative_error(ours[2], plain[2]), 1e-2);

  const Tensor map = values[0].to(device).contiguous(at::MemoryFormat::ChannelsLast);
  const Tensor offsets = values[1].to(device);
  const Tensor weight = values[2].to(device).contiguous(at::MemoryFormat::ChannelsLast);
  print_time("  our kernel", device, [&] { return deformable_convolution(map, offsets, weight); });
  print_time("  plain operators", device, [&] { return plain_deformable_convolution(map, offsets, weight); });
}

// Times the network in float32, and on a GPU in its fast mode too. Returns the float32 picture.
Tensor time_network(const std::string& name, Model model, at::Device device, [[maybe_unused]] Checks& checks) {
  const at::NoGradGuard no_gradients;
  Weights weights(std::move(model));
  weights.move_to(device);
  const Inputs inputs = on(parity_inputs(), device);
  Tensor picture;
  print_time(name + ", float32", device, [&] { return picture = rgtsi(weights, inputs).picture; });
#ifdef REFPAINT_CUDA
  if (device.is_cuda()) {
    c10::cuda::device_synchronize();
    const c10::cuda::CUDAStreamGuard own_stream(c10::cuda::getStreamFromPool());  // The default one cannot be recorded.
    weights.move_to(device, at::kHalf);
    print_time(name + ", half", device, [&] { return rgtsi(weights, inputs).picture; });
    at::cuda::CUDAGraph graph;
    graph.capture_begin();
    const Tensor fast = rgtsi(weights, inputs).picture;
    graph.capture_end();
    print_time(name + ", half, as a CUDA graph", device, [&] {
      graph.replay();
      return fast;
    });
    checks.expect_below("  its error against float32, in dB",
                        10 * (fast - picture).square().mean().log10().item<double>(), -45);
  }
#endif
  return picture;
}

}  // namespace
}  // namespace refpaint

int main() try {
  using namespace refpaint;
  const DeviceChoice choice(Device::automatic);
  const at::Device device = choice.current();
  std::cout << std::unitbuf << "On " << device << ", with " << at::get_num_threads() << " threads. " << choice.note()
            << '\n';
  Checks checks;
  const Tensor picture = time_network("published network", parity_model(), device, checks);
  checks.expect_below("  its largest difference from the authors' output", parity_error(picture), parity_tolerance);
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  std::cout << "  peak memory: " << usage.ru_maxrss / 1024 << " MiB\n";

  time_network("compact network", load_model(REFPAINT_SOURCE "/data/compact.safetensors"), device, checks);
  const auto here = compact_results(device);
  const auto on_cpu = compact_results(at::kCPU);
  checks.expect_below("  its picture against the CPU's", relative_error(here[0], on_cpu[0].cpu()), 1e-4);
  checks.expect_below("  its gradients against the CPU's", relative_error(here[1], on_cpu[1].cpu()), 1e-2);
  check_deformable_convolution(device, checks);
  return checks.passed() ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
