#pragma once

#include <string>

#include "plugin/layer_stack.h"

namespace refpaint {

// Lets the user set the options in `config`, choose the reference, and swap it with the target. False on Cancel.
bool ask_for_options(GimpProcedure* procedure, GimpProcedureConfig* config, Layers& layers);

// Warns that the reference does not match. True if the user wants a fill without it.
bool ask_to_invent(const std::string& reference_name);

}  // namespace refpaint
