#pragma once

#include <map>

#include "core/fill.h"
#include "plugin/drawables.h"
#include "plugin/layer_stack.h"

namespace refpaint {

// What the core needs for one fill. It is made on the main thread, and may be used on one other.
struct Task {
  const LayerPicture* photo;
  Selection selection;
  std::vector<Reference> references;
};

// An image's layers as pictures for the core. Each is prepared, and its features found, only once.
class Workbench {
 public:
  Task task(const Layers& layers, const Options& options);
  // The shots that `layers.reference` stands for, placed against this photo.
  std::vector<Reference> references(const Layers& layers, const LayerPicture& photo);

  // The fill, with its area on the canvas.
  Fill fill(const Task& task, const Options& options, const Progress& progress);
  void prepare(const Options& options) { filler_.prepare(options); }

  // The picture in a file, as a layer of an image that nobody sees and that lasts as long as this.
  GimpLayer* open(const std::string& uri);
  // Empty unless `open` gave the layer.
  [[nodiscard]] std::string uri_of(GimpLayer* layer) const;
  // Whether the image is one of this one's own, and not the user's.
  [[nodiscard]] bool is_scratch(GimpImage* image) const;

 private:
  const LayerPicture& picture(GimpLayer* layer, const Babl* format);
  GimpLayer* with_filters(GimpLayer* layer);
  GimpLayer* merged_without_shots(const Layers& layers);
  GimpImage* keep(GimpImage* image) { return own_images_.emplace_back(image).get(); }

  std::vector<Owned<GimpImage>> own_images_;
  std::map<GimpLayer*, std::string> opened_;
  std::map<std::pair<GimpLayer*, GimpLayer*>, GimpLayer*> merged_;
  std::map<std::pair<GimpLayer*, const Babl*>, LayerPicture> pictures_;
  std::map<const LayerPicture*, Reference> references_;
  Filler filler_;
};

}  // namespace refpaint
