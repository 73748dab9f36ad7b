#include "core/guide/network_loader.h"

#include <dlfcn.h>

#include <opencv2/core/utility.hpp>

#include "core/error.h"
#include "core/parallel.h"

namespace refpaint {
namespace {

// Deep binding keeps a LibTorch that has its own BLAS from calling OpenCV's, which crashes it.
#ifdef __SANITIZE_ADDRESS__
constexpr int binding = 0;  // The sanitizer refuses it.
#else
constexpr int binding = RTLD_DEEPBIND;
#endif

// A process can hold only one LibTorch, and never unloads it. The CUDA module can use the CPU too.
std::unique_ptr<Network> open_network(const std::filesystem::path& model, Device device) {
  const std::filesystem::path for_cpu = packaged_file("librefpaint-network.so");
  const std::filesystem::path for_cuda = packaged_file("librefpaint-network-cuda.so");
  const bool takes_cuda =
      std::filesystem::exists(for_cuda) && (device != Device::cpu || !std::filesystem::exists(for_cpu));
  static void* const module = dlopen((takes_cuda ? for_cuda : for_cpu).c_str(), RTLD_LAZY | binding);
  static const std::string problem = module != nullptr ? "" : dlerror();
  if (module == nullptr) {
    throw takes_cuda
        ? Error("The network cannot be loaded ({0}): reinstall Refpaint, or set 'device' to 'cpu'.", problem)
        : Error("The network cannot be loaded ({0}): reinstall Refpaint, or use the method align-only.", problem);
  }
  const auto open = reinterpret_cast<decltype(&refpaint_open_network)>(dlsym(module, "refpaint_open_network"));
  return std::unique_ptr<Network>(open(model.c_str(), device));
}

}  // namespace

std::filesystem::path packaged_file(const std::filesystem::path& name) {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path() / name;
}

NetworkLoader::NetworkLoader(const Options& options) : model_(options.model), device_(options.device) {
  const bool shipped = options.model.empty();
  const std::filesystem::path model =
      shipped ? packaged_file("compact.safetensors") : std::filesystem::path(options.model);
  if (!std::filesystem::exists(model)) {
    throw shipped ? Error("The model '{0}' does not exist: reinstall Refpaint.", model.string())
                  : Error("The model '{0}' does not exist: correct its path, or name none to use the shipped one.",
                          model.string());
  }
  // OpenCV loads libraries as it starts its threads, and would have to wait for LibTorch to do so.
  cv::parallel_for_({0, 1000}, [](const cv::Range&) {});
  network_ = meanwhile([model, device = options.device] { return open_network(model, device); });
}

void NetworkLoader::describe(Report& report) const {
  report.device = get().device();
  if (std::string note = get().device_note(); !note.empty()) report.notes.push_back(std::move(note));
}

}  // namespace refpaint
