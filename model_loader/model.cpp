#include "model_loader/model.h"

#include <ATen/ops/aminmax.h>

#include <cmath>

#include "model_loader/checkpoint.h"
#include "model_loader/model_error.h"
#include "model_loader/safetensors.h"

namespace refpaint {
namespace {

constexpr const char* version_key = "format_version";
constexpr const char* format_version = "1";

Model load_own_format(const std::filesystem::path& path) {
  Model model = blaming(path, [&] {
    Model read = read_safetensors(path);
    const auto version = read.metadata.find(version_key);
    if (version == read.metadata.end()) throw Malformed("it holds tensors, but not those of a Refpaint model");
    if (version->second != format_version) {
      throw Malformed("its format is version " + version->second + ", from a later Refpaint");
    }
    return read;
  });
  model.file_of = [path](const std::string&) { return path; };
  return model;
}

bool is_finite(const at::Tensor& tensor) {
  if (tensor.numel() == 0) return true;
  const auto [least, most] = at::aminmax(tensor);
  return std::isfinite(least.item<float>()) && std::isfinite(most.item<float>());
}

}  // namespace

Model load_model(const std::filesystem::path& path) {
  Model model =
      std::filesystem::is_directory(path) || path.extension() == ".pth" ? read_checkpoint(path) : load_own_format(path);
  for (const auto& [name, tensor] : model.tensors) {
    if (!is_finite(tensor)) throw ModelError(model.file_of(name), "'" + name + "' holds NaN or infinity");
  }
  return model;
}

void save_model(Model model, const std::filesystem::path& path) {
  model.metadata[version_key] = format_version;
  write_safetensors(model, path);
}

}  // namespace refpaint
