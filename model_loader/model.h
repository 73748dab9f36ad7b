#pragma once

#include <ATen/core/Tensor.h>

#include <filesystem>
#include <functional>
#include <map>
#include <string>

namespace refpaint {

// The metadata that holds the network's configuration, as JSON.
constexpr const char* architecture_key = "architecture";

// A network's weights as stored: float32 tensors on the CPU, and text that says what they are for.
struct Model {
  std::map<std::string, at::Tensor> tensors;
  std::map<std::string, std::string> metadata;
  // The file that a tensor of this name came from, or should have. For messages.
  std::function<std::filesystem::path(const std::string&)> file_of = [](const std::string&) { return ""; };
};

// Reads a safetensors file, or a checkpoint of the published network (checkpoint.h).
// Throws a std::runtime_error that names the file and the cause.
Model load_model(const std::filesystem::path& path);

// Replaces the file in one step, so that a failure or a kill leaves it as it was.
void save_model(Model model, const std::filesystem::path& path);

}  // namespace refpaint
