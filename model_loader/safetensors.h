#pragma once

#include "model_loader/model.h"

namespace refpaint {

// Any safetensors file of floating-point tensors. Throws `Malformed`.
Model read_safetensors(const std::filesystem::path& path);

// Replaces the file in one step.
void write_safetensors(const Model& model, const std::filesystem::path& path);

}  // namespace refpaint
