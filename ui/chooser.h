#pragma once

#include <gtk/gtk.h>

#include "plugin/workbench.h"

namespace refpaint {

// Names the layer being filled, and chooses its reference among the layers of all open images, or from a file.
// Open as Layers makes the reference the active layer, so the two are often the wrong way round, and can be swapped.
class Chooser {
 public:
  // `on_choice` is called for the user's changes only.
  Chooser(Workbench& workbench, Layers layers, std::function<void()> on_choice);

  [[nodiscard]] GtkWidget* widget() const { return grid_; }
  [[nodiscard]] const Layers& layers() const { return layers_; }
  // The listed layers that are worth trying as the reference.
  [[nodiscard]] std::vector<GimpLayer*> candidates() const;
  void set_layers(Layers layers);
  // Adds the pictures to the list, which takes a moment for each large layer.
  void load_thumbnails();

 private:
  [[nodiscard]] bool can_swap() const;
  void list(GimpLayer* layer);
  void open_file();
  void choose(Layers layers);

  Workbench* workbench_;
  Layers layers_;
  std::function<void()> on_choice_;
  std::vector<GimpLayer*> listed_;  // By row. The last is null, for none.
  GtkListStore* rows_;
  GtkWidget* grid_;
  GtkWidget* target_name_;
  GtkWidget* references_;
  GtkWidget* swap_;
  bool is_listing_ = false;
};

}  // namespace refpaint
