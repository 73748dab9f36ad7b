#pragma once

#include "core/options.h"
#include "core/report.h"
#include "plugin/layer_stack.h"

namespace refpaint {

struct Inpainting {
  GimpLayer* layer;
  Report report;
};

// Fills the selection into a new masked layer above the target, in one undo step. The image is touched
// last, so that a failure or Cancel leaves it as it was.
Inpainting inpaint(const Layers& layers, const Options& options);

}  // namespace refpaint
