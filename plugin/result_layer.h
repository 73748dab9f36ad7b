#pragma once

#include "core/fill.h"
#include "plugin/layer_stack.h"

namespace refpaint {

// Adds the fill as a masked layer above the target, in one undo step. Nothing else touches the user's image,
// so that a failure or Cancel leaves it as it was.
GimpLayer* add_result_layer(const Fill& fill, const Layers& layers);

}  // namespace refpaint
