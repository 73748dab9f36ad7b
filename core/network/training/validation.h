#pragma once

#include <filesystem>

#include "core/network/weights.h"

namespace refpaint {

// Prints figures for the pack's held-out scenes, and draws a few of their samples into a JPEG file: in each row the
// photo, the reference, the result and the truth.
void validate(Weights& weights, const std::filesystem::path& pack, at::Device device,
              const std::filesystem::path& picture);

}  // namespace refpaint
