#pragma once

#include "model_loader/model.h"

namespace refpaint {

// Reads the four .pth files of a checkpoint of the published network. `path` is one of them, or their
// folder, where the files without an epoch's prefix are taken, or else the latest epoch's.
// Each tensor's name starts with its file's, as in net_EN.Encoder_1.model.0.weight.
Model read_checkpoint(const std::filesystem::path& path);

}  // namespace refpaint
