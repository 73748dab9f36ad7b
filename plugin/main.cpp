#include <libgimp/gimp.h>

#include "core/error.h"
#include "plugin/arguments.h"
#include "plugin/drawables.h"
#include "plugin/inpaint.h"
#include "ui/dialog.h"

namespace refpaint {
namespace {

// Empty if the user cancels.
std::optional<Inpainting> run_dialog(GimpProcedure* procedure, GimpProcedureConfig* config, GimpLayer* target) {
  Layers layers{target, remembered_reference().value_or(nullptr)};
  // The last reference is a good guess only for another part of the same image.
  if (layers.reference == nullptr || layers.reference == target ||
      gimp_item_get_image(GIMP_ITEM(layers.reference)) != gimp_item_get_image(GIMP_ITEM(target))) {
    layers.reference = propose_reference(target);
  }
  if (!ask_for_options(procedure, config, layers)) return std::nullopt;
  remember_reference(layers.reference);
  Options options = read_options(config);
  try {
    return inpaint(layers, options);
  } catch (const UnmatchedError&) {
    if (!ask_to_invent(name_of(layers.reference))) return std::nullopt;
    options.unmatched = Unmatched::invent;
    return inpaint(layers, options);
  }
}

GimpLayer* given_reference(GimpRunMode mode, GimpProcedureConfig* config) {
  if (mode == GIMP_RUN_NONINTERACTIVE) return read_reference(config);
  const auto last = remembered_reference();
  if (!last) throw Error("The last reference is gone: choose one in Filters > Enhance > Inpaint from Reference.");
  return *last;
}

GimpValueArray* run(GimpProcedure* procedure, GimpRunMode mode, GimpImage* image, GimpDrawable** drawables,
                    GimpProcedureConfig* config, gpointer /*data*/) try {
  gegl_init(nullptr, nullptr);
  GimpLayer* target = target_of(drawables);
  require_selection(image);
  const auto result = mode == GIMP_RUN_INTERACTIVE
                          ? run_dialog(procedure, config, target)
                          : inpaint({target, given_reference(mode, config)}, read_options(config));
  if (!result) return gimp_procedure_new_return_values(procedure, GIMP_PDB_CANCEL, nullptr);
  if (mode != GIMP_RUN_NONINTERACTIVE) {
    gimp_displays_flush();
    for (const std::string& note : result->report.notes) gimp_message(note.c_str());
  }
  GimpValueArray* values = gimp_procedure_new_return_values(procedure, GIMP_PDB_SUCCESS, nullptr);
  g_value_set_object(gimp_value_array_index(values, 1), result->layer);
  g_value_set_string(gimp_value_array_index(values, 2), result->report.json().c_str());
  return values;
} catch (const std::exception& failure) {
  return gimp_procedure_new_return_values(procedure, GIMP_PDB_EXECUTION_ERROR,
                                          g_error_new_literal(GIMP_PLUG_IN_ERROR, 0, failure.what()));
}

GimpProcedure* create_procedure(GimpPlugIn* plug_in, const char* name) {
  GimpProcedure* procedure = gimp_image_procedure_new(plug_in, name, GIMP_PDB_PROC_TYPE_PLUGIN, run, nullptr, nullptr);
  gimp_procedure_set_image_types(procedure, "RGB*, GRAY*");
  gimp_procedure_set_sensitivity_mask(procedure, GIMP_PROCEDURE_SENSITIVE_DRAWABLE);
  gimp_procedure_set_menu_label(procedure, "Inpaint from Re_ference...");
  gimp_procedure_add_menu_path(procedure, "<Image>/Filters/Enhance");
  gimp_procedure_set_documentation(procedure, "Fill the selection with what another shot of the same scene shows there",
                                   "Aligns the reference to the layer, matches its light, and adds the result as a "
                                   "new masked layer. A reference that would cover the result is hidden.",
                                   name);
  gimp_procedure_set_attribution(procedure, "The Refpaint authors", "GPL-3.0-or-later", "2027");
  declare_arguments(procedure);
  return procedure;
}

void set_up_class(gpointer type_class, gpointer /*data*/) {
  GimpPlugInClass* plug_in = GIMP_PLUG_IN_CLASS(type_class);
  plug_in->query_procedures = [](GimpPlugIn*) { return g_list_append(nullptr, g_strdup("plug-in-refpaint")); };
  plug_in->create_procedure = create_procedure;
  plug_in->set_i18n = nullptr;  // There are no translations to look for.
}

}  // namespace
}  // namespace refpaint

int main(int argc, char** argv) {
  const GType type =
      g_type_register_static_simple(GIMP_TYPE_PLUG_IN, "Refpaint", sizeof(GimpPlugInClass), refpaint::set_up_class,
                                    sizeof(GimpPlugIn), nullptr, G_TYPE_FLAG_FINAL);
  return gimp_main(type, argc, argv);
}
