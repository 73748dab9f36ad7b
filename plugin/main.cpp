#include <libgimp/gimp.h>

#include "core/error.h"
#include "plugin/arguments.h"
#include "plugin/drawables.h"
#include "plugin/main_thread.h"
#include "plugin/result_layer.h"
#include "ui/dialog.h"

namespace refpaint {
namespace {

std::optional<Accepted> fill_interactively(GimpProcedure* procedure, GimpProcedureConfig* config, GimpLayer* target,
                                           Workbench& workbench) {
  GimpLayer* last = remembered_reference(nullptr).value_or(nullptr);
  // The last reference is a good guess only for another part of the same image.
  const bool still_suits = last != nullptr && last != target && image_of(last) == image_of(target);
  auto accepted = run_dialog(procedure, config, workbench, {target, still_suits ? last : nullptr});
  if (accepted) remember_reference(accepted->layers.reference, workbench);
  return accepted;
}

Accepted fill_as_told(GimpRunMode mode, GimpProcedureConfig* config, GimpLayer* target, Workbench& workbench) {
  const auto reference = mode == GIMP_RUN_NONINTERACTIVE ? read_reference(config) : remembered_reference(&workbench);
  if (!reference) throw Error("The last reference is gone: choose one in Filters > Enhance > Inpaint from Reference.");
  const Layers layers{target, *reference};
  const Options options = read_options(config);
  const Task task = workbench.task(layers, options);
  gimp_progress_init(translated("Inpainting from reference"));
  return {layers,
          workbench.fill(task, options, [](Stage, double done) { with_gimp([&] { gimp_progress_update(done); }); })};
}

GimpValueArray* run(GimpProcedure* procedure, GimpRunMode mode, GimpImage* image, GimpDrawable** drawables,
                    GimpProcedureConfig* config, gpointer /*data*/) try {
  start_gegl();
  cv::setNumThreads(gimp_get_num_processors());
  GimpLayer* target = target_of(drawables);
  require_selection(image);
  Workbench workbench;
  const auto result = mode == GIMP_RUN_INTERACTIVE ? fill_interactively(procedure, config, target, workbench)
                                                   : fill_as_told(mode, config, target, workbench);
  if (!result) return gimp_procedure_new_return_values(procedure, GIMP_PDB_CANCEL, nullptr);
  GimpLayer* layer = add_result_layer(result->fill, result->layers);
  const Report& report = result->fill.report;
  if (mode != GIMP_RUN_NONINTERACTIVE) gimp_displays_flush();
  if (mode == GIMP_RUN_WITH_LAST_VALS) {  // The dialog has shown them already.
    for (const std::string& note : report.notes) gimp_message(note.c_str());
  }
  GimpValueArray* values = gimp_procedure_new_return_values(procedure, GIMP_PDB_SUCCESS, nullptr);
  g_value_set_object(gimp_value_array_index(values, 1), layer);
  g_value_set_string(gimp_value_array_index(values, 2), report.json().c_str());
  return values;
} catch (const std::exception& failure) {
  return gimp_procedure_new_return_values(procedure, GIMP_PDB_EXECUTION_ERROR,
                                          g_error_new_literal(GIMP_PLUG_IN_ERROR, 0, describe(failure).c_str()));
}

GimpProcedure* create_procedure(GimpPlugIn* plug_in, const char* name) {
  GimpProcedure* procedure = gimp_image_procedure_new(plug_in, name, GIMP_PDB_PROC_TYPE_PLUGIN, run, nullptr, nullptr);
  gimp_procedure_set_image_types(procedure, "RGB*, GRAY*");
  gimp_procedure_set_sensitivity_mask(procedure, GIMP_PROCEDURE_SENSITIVE_DRAWABLE);
  gimp_procedure_set_menu_label(procedure, translated("Inpaint from Re_ference..."));
  gimp_procedure_add_menu_path(procedure, "<Image>/Filters/Enhance");
  gimp_procedure_set_documentation(
      procedure, translated("Fill the selection with what another shot of the same scene shows there"),
      translated("Aligns the reference to the layer, matches its light, and adds the result as a "
                 "new masked layer. A reference that would cover the result is hidden."),
      name);
  gimp_procedure_set_attribution(procedure, "The Refpaint authors", "GPL-3.0-or-later", "2027");
  declare_arguments(procedure);
  return procedure;
}

void set_up_class(gpointer type_class, gpointer /*data*/) {
  GimpPlugInClass* plug_in = GIMP_PLUG_IN_CLASS(type_class);
  plug_in->query_procedures = [](GimpPlugIn*) { return g_list_append(nullptr, g_strdup("plug-in-refpaint")); };
  plug_in->create_procedure = create_procedure;
}

}  // namespace
}  // namespace refpaint

int main(int argc, char** argv) {
  refpaint::set_up_process();
  const GType type =
      g_type_register_static_simple(GIMP_TYPE_PLUG_IN, "Refpaint", sizeof(GimpPlugInClass), refpaint::set_up_class,
                                    sizeof(GimpPlugIn), nullptr, G_TYPE_FLAG_FINAL);
  return gimp_main(type, argc, argv);
}
