#pragma once

#include <libgimp/gimp.h>

#include <optional>

#include "plugin/workbench.h"

namespace refpaint {

void declare_arguments(GimpProcedure* procedure);
Options read_options(GimpProcedureConfig* config);
GimpLayer* read_reference(GimpProcedureConfig* config);

// GIMP does not keep layers among a procedure's last values. This keeps the reference, which may be
// null, for as long as GIMP runs and no longer: after that its id would name another layer.
void remember_reference(GimpLayer* reference, const Workbench& workbench);
// Empty if none was remembered, or if that layer is gone. One from a file is opened again if there is an `opener`.
std::optional<GimpLayer*> remembered_reference(Workbench* opener);

}  // namespace refpaint
