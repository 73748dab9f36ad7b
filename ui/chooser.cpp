#include "ui/chooser.h"

#include <libgimp/gimpui.h>

#include "core/error.h"
#include "ui/messages.h"
#include "ui/signals.h"

namespace refpaint {
namespace {

enum Column : std::uint8_t { thumbnail_column, name_column };
constexpr int thumbnail_side = 40;

std::string label_of(const Layers& layers, bool is_from_file) {
  GimpLayer* layer = layers.reference;
  if (layer == nullptr) return phrase("None: invent the fill");
  std::string label = name_of(layer);
  if (gimp_item_is_group(GIMP_ITEM(layer))) {
    label = counted_phrase("{1}: {0} shot", "{1}: {0} shots", shots_of(layers).size(), label);
  }
  if (image_of(layer) == image_of(layers.target) || is_from_file) return label;
  g_autofree char* image_name = gimp_image_get_name(image_of(layer));
  return std::format("{} — {}", label, image_name);
}

}  // namespace

Chooser::Chooser(Workbench& workbench, Layers layers, std::function<void()> on_choice)
    : workbench_(&workbench),
      on_choice_(std::move(on_choice)),
      rows_(gtk_list_store_new(2, GDK_TYPE_PIXBUF, G_TYPE_STRING)),
      grid_(gtk_grid_new()),
      target_name_(gtk_label_new(nullptr)),
      references_(gtk_combo_box_new_with_model(GTK_TREE_MODEL(rows_))),
      swap_(gtk_button_new_with_mnemonic(translated("S_wap"))) {
  g_object_unref(rows_);
  GtkCellLayout* cells = GTK_CELL_LAYOUT(references_);
  GtkCellRenderer* picture = gtk_cell_renderer_pixbuf_new();
  gtk_cell_renderer_set_fixed_size(picture, thumbnail_side + 6, thumbnail_side);
  gtk_cell_layout_pack_start(cells, picture, FALSE);
  gtk_cell_layout_add_attribute(cells, picture, "pixbuf", thumbnail_column);
  GtkCellRenderer* text = gtk_cell_renderer_text_new();
  g_object_set(text, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "width-chars", 24, nullptr);
  gtk_cell_layout_pack_start(cells, text, TRUE);
  gtk_cell_layout_add_attribute(cells, text, "text", name_column);

  gtk_label_set_xalign(GTK_LABEL(target_name_), 0);
  gtk_label_set_ellipsize(GTK_LABEL(target_name_), PANGO_ELLIPSIZE_MIDDLE);
  gtk_label_set_max_width_chars(GTK_LABEL(target_name_), 24);
  gtk_widget_set_hexpand(references_, TRUE);
  gtk_widget_set_tooltip_text(swap_, translated("Fill the reference from this layer instead"));
  GtkWidget* open = gtk_button_new_with_mnemonic(translated("_Browse…"));
  gtk_widget_set_tooltip_text(open, translated("Take the reference from a file"));

  GtkGrid* grid = GTK_GRID(grid_);
  gtk_grid_set_row_spacing(grid, 6);
  gtk_grid_set_column_spacing(grid, 6);
  gimp_grid_attach_aligned(grid, 0, 0, translated("Layer to fill:"), 0, 0.5F, target_name_, 1);
  gimp_grid_attach_aligned(grid, 0, 1, translated("Re_ference:"), 0, 0.5F, references_, 1);
  gtk_grid_attach(grid, swap_, 2, 0, 1, 1);
  gtk_grid_attach(grid, open, 2, 1, 1, 1);

  on_signal(references_, "changed", [this] {
    const int row = gtk_combo_box_get_active(GTK_COMBO_BOX(references_));
    if (!is_listing_ && row >= 0) choose({layers_.target, listed_.at(row)});
  });
  on_signal(swap_, "clicked", [this] { choose({layers_.reference, layers_.target}); });
  on_signal(open, "clicked", [this] { open_file(); });
  set_layers(layers);
  // Nobody selects a thing on a layer that they cannot see.
  const auto is_visible = [](GimpLayer* layer) { return gimp_item_get_visible(GIMP_ITEM(layer)); };
  if (can_swap() && !is_visible(layers.target) && is_visible(layers.reference))
    set_layers({layers.reference, layers.target});
}

std::vector<GimpLayer*> Chooser::candidates() const {
  constexpr std::size_t most = 24;
  std::vector<GimpLayer*> layers = listed_;
  std::erase_if(layers, [](GimpLayer* layer) { return layer == nullptr || GIMP_IS_TEXT_LAYER(layer); });
  layers.resize(std::min(layers.size(), most));
  return layers;
}

void Chooser::set_layers(Layers layers) {
  is_listing_ = true;
  const bool keeps_list =
      std::exchange(layers_, layers).target == layers.target && std::ranges::count(listed_, layers.reference) > 0;
  if (!keeps_list) {
    listed_.clear();
    gtk_list_store_clear(rows_);
    for (GimpLayer* layer : possible_references(layers.target)) {
      if (!workbench_->is_scratch(image_of(layer)) || !workbench_->uri_of(layer).empty()) list(layer);
    }
    list(nullptr);
  }
  const auto row = std::ranges::find(listed_, layers.reference);
  if (row == listed_.end()) layers_.reference = nullptr;
  gtk_combo_box_set_active(GTK_COMBO_BOX(references_),
                           static_cast<int>(std::min(row, listed_.end() - 1) - listed_.begin()));
  gtk_label_set_text(GTK_LABEL(target_name_), name_of(layers.target).c_str());
  gtk_widget_set_sensitive(swap_, can_swap());
  is_listing_ = false;
}

void Chooser::load_thumbnails() {
  GtkTreeIter row;
  for (int i = 0; i + 1 < std::ssize(listed_); ++i) {
    g_autoptr(GdkPixbuf) thumbnail = nullptr;
    gtk_tree_model_iter_nth_child(GTK_TREE_MODEL(rows_), &row, nullptr, i);
    gtk_tree_model_get(GTK_TREE_MODEL(rows_), &row, thumbnail_column, &thumbnail, -1);
    if (thumbnail != nullptr) continue;
    thumbnail = gimp_drawable_get_thumbnail(GIMP_DRAWABLE(listed_[i]), thumbnail_side, thumbnail_side,
                                            GIMP_PIXBUF_SMALL_CHECKS);
    gtk_list_store_set(rows_, &row, thumbnail_column, thumbnail, -1);
  }
}

bool Chooser::can_swap() const {
  GimpLayer* reference = layers_.reference;
  return reference != nullptr && !gimp_item_is_group(GIMP_ITEM(reference)) &&
         image_of(reference) == image_of(layers_.target);
}

void Chooser::list(GimpLayer* layer) {
  listed_.push_back(layer);
  const std::string label = label_of({layers_.target, layer}, !workbench_->uri_of(layer).empty());
  gtk_list_store_insert_with_values(rows_, nullptr, -1, name_column, label.c_str(), -1);
}

void Chooser::open_file() try {
  const std::string uri = ask_for_file(grid_, image_of(layers_.target));
  if (!uri.empty()) choose({layers_.target, workbench_->open(uri)});
} catch (const Error& failure) {
  gimp_message(failure.what());
}

void Chooser::choose(Layers layers) {
  set_layers(layers);
  on_choice_();
}

}  // namespace refpaint
