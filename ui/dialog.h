#pragma once

#include <optional>

#include "plugin/workbench.h"

namespace refpaint {

struct Accepted {
  Layers layers;
  Fill fill;
};

// Lets the user choose the layers and set the options in `config`, and returns the fill that they saw. Empty on
// Cancel. Unless `layers` has a reference, it proposes the one that matches best.
std::optional<Accepted> run_dialog(GimpProcedure* procedure, GimpProcedureConfig* config, Workbench& workbench,
                                   Layers layers);

}  // namespace refpaint
