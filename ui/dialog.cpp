#include "ui/dialog.h"

#include <libgimp/gimpui.h>

#include "core/options.h"

namespace refpaint {
namespace {

constexpr int no_reference = -1;

// Names the layer being filled, and chooses its reference. Open as Layers makes the reference the active
// layer, so the two are often the wrong way round.
class LayerChooser {
 public:
  LayerChooser(GimpProcedureDialog* dialog, Layers& layers)
      : dialog_(GTK_DIALOG(dialog)),
        layers_(&layers),
        target_name_(gtk_label_new(nullptr)),
        references_(gimp_layer_combo_box_new(
            [](GimpImage*, GimpItem* item, gpointer) -> gboolean { return !is_result(GIMP_LAYER(item)); }, nullptr,
            nullptr)),
        swap_(gtk_button_new_with_mnemonic("S_wap")) {
    gtk_label_set_xalign(GTK_LABEL(target_name_), 0);
    gtk_label_set_ellipsize(GTK_LABEL(target_name_), PANGO_ELLIPSIZE_MIDDLE);
    gtk_widget_set_hexpand(references_, TRUE);
    gtk_widget_set_size_request(references_, 320, -1);
    gimp_int_combo_box_append(GIMP_INT_COMBO_BOX(references_), GIMP_INT_STORE_VALUE, no_reference, GIMP_INT_STORE_LABEL,
                              "None: invent the fill", -1);
    gtk_widget_set_tooltip_text(swap_, "Fill the reference from this layer instead");

    GtkGrid* grid = GTK_GRID(gtk_grid_new());
    gtk_grid_set_row_spacing(grid, 6);
    gtk_grid_set_column_spacing(grid, 12);
    gimp_grid_attach_aligned(grid, 0, 0, "Layer to fill:", 0, 0.5F, target_name_, 1);
    gimp_grid_attach_aligned(grid, 0, 1, "Re_ference:", 0, 0.5F, references_, 1);
    gtk_grid_attach(grid, swap_, 2, 0, 1, 2);
    gtk_box_pack_start(GTK_BOX(gtk_dialog_get_content_area(dialog_)), GTK_WIDGET(grid), FALSE, FALSE, 6);
    gtk_widget_show_all(GTK_WIDGET(grid));

    g_signal_connect_swapped(references_, "changed", G_CALLBACK(+[](LayerChooser* self) { self->take_choice(); }),
                             this);
    g_signal_connect_swapped(swap_, "clicked", G_CALLBACK(+[](LayerChooser* self) { self->swap(); }), this);
    show_layers();
    // Nobody selects a thing on a layer that they cannot see.
    if (can_swap() && !is_visible(layers.target) && is_visible(layers.reference)) swap();
  }

 private:
  static bool is_visible(GimpLayer* layer) { return gimp_item_get_visible(GIMP_ITEM(layer)); }

  [[nodiscard]] bool can_swap() const {
    GimpItem* reference = GIMP_ITEM(layers_->reference);
    return reference != nullptr && layers_->reference != layers_->target && !gimp_item_is_group(reference) &&
           gimp_item_get_image(reference) == gimp_item_get_image(GIMP_ITEM(layers_->target));
  }

  void show_layers() {
    gtk_label_set_text(GTK_LABEL(target_name_), name_of(layers_->target).c_str());
    gimp_int_combo_box_set_active(GIMP_INT_COMBO_BOX(references_), layers_->reference != nullptr
                                                                       ? gimp_item_get_id(GIMP_ITEM(layers_->reference))
                                                                       : no_reference);
    take_choice();
  }

  void take_choice() {
    int id = no_reference;
    gimp_int_combo_box_get_active(GIMP_INT_COMBO_BOX(references_), &id);
    layers_->reference = id != no_reference ? gimp_layer_get_by_id(id) : nullptr;
    gtk_widget_set_sensitive(swap_, can_swap());
    gtk_dialog_set_response_sensitive(dialog_, GTK_RESPONSE_OK, layers_->reference != layers_->target);
  }

  void swap() {
    std::swap(layers_->target, layers_->reference);
    show_layers();
  }

  GtkDialog* dialog_;
  Layers* layers_;
  GtkWidget* target_name_;
  GtkWidget* references_;
  GtkWidget* swap_;
};

void add_options(GimpProcedureDialog* dialog) {
  g_autoptr(GList) common = nullptr;
  g_autoptr(GList) advanced = nullptr;
  Options defaults;
  for_each_option(defaults, [&](const Option& option, const auto& /*value*/) {
    GList*& list = option.advanced ? advanced : common;
    list = g_list_append(list, const_cast<char*>(option.name));
  });
  gimp_procedure_dialog_fill_box_list(dialog, "common", common);
  gimp_procedure_dialog_fill_box_list(dialog, "rare", advanced);
  gimp_procedure_dialog_get_label(dialog, "advanced-title", "A_dvanced", FALSE, TRUE);
  gimp_procedure_dialog_fill_expander(dialog, "advanced", "advanced-title", FALSE, "rare");
  gimp_procedure_dialog_fill(dialog, "common", "advanced", nullptr);
}

}  // namespace

bool ask_for_options(GimpProcedure* procedure, GimpProcedureConfig* config, Layers& layers) {
  gimp_ui_init("refpaint");
  GtkWidget* window = gimp_procedure_dialog_new(procedure, config, "Inpaint from Reference");
  GimpProcedureDialog* dialog = GIMP_PROCEDURE_DIALOG(window);
  LayerChooser chooser(dialog, layers);
  add_options(dialog);
  const bool accepted = gimp_procedure_dialog_run(dialog);
  const Layers chosen = layers;  // A combo box that is being destroyed changes once more.
  gtk_widget_destroy(window);
  gdk_display_flush(gdk_display_get_default());
  layers = chosen;
  return accepted;
}

bool ask_to_invent(const std::string& reference_name) {
  GtkWidget* warning = gtk_message_dialog_new(nullptr, GTK_DIALOG_MODAL, GTK_MESSAGE_WARNING, GTK_BUTTONS_CANCEL,
                                              "The reference “%s” does not match the photo around the selection.",
                                              reference_name.c_str());
  gtk_window_set_title(GTK_WINDOW(warning), "No Match");
  gtk_message_dialog_format_secondary_text(GTK_MESSAGE_DIALOG(warning),
                                           "A fill without it is invented, and will not show what was really there.");
  gtk_dialog_add_button(GTK_DIALOG(warning), "_Fill Without It", GTK_RESPONSE_OK);
  gimp_window_set_transient(GTK_WINDOW(warning));
  const bool goes_on = gtk_dialog_run(GTK_DIALOG(warning)) == GTK_RESPONSE_OK;
  gtk_widget_destroy(warning);
  gdk_display_flush(gdk_display_get_default());
  return goes_on;
}

}  // namespace refpaint
