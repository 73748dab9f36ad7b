#include "plugin/workbench.h"

#include <algorithm>

#include "core/error.h"

namespace refpaint {

Task Workbench::task(const Layers& layers, const Options& options) {
  const LayerPicture& photo =
      picture(options.sample_merged ? merged_without_shots(layers) : layers.target, working_format_for(layers.target));
  return {&photo, read_selection(image_of(layers.target), photo.offset()), references(layers, photo)};
}

std::vector<Reference> Workbench::references(const Layers& layers, const LayerPicture& photo) {
  std::vector<Reference> found;
  for (GimpLayer* shot : shots_of(layers)) {
    const LayerPicture& pixels = picture(shot, working_format_for(layers.target));
    found.push_back(references_.try_emplace(&pixels, pixels, name_of(shot)).first->second);
    found.back().offset = pixels.offset() - photo.offset();
  }
  return found;
}

Fill Workbench::fill(const Task& task, const Options& options, const Progress& progress) {
  Fill result = filler_.fill(*task.photo, task.selection, task.references, options, progress);
  result.mask.area += task.photo->offset();
  return result;
}

GimpLayer* Workbench::open(const std::string& uri) {
  g_autoptr(GFile) file = g_file_new_for_uri(uri.c_str());
  GimpImage* image = gimp_file_load(GIMP_RUN_NONINTERACTIVE, file);
  GimpLayer* layer = image != nullptr ? gimp_image_merge_visible_layers(keep(image), GIMP_CLIP_TO_IMAGE) : nullptr;
  if (layer == nullptr) throw Error("'{0}' cannot be opened: choose another file.", gimp_file_get_utf8_name(file));
  g_autofree char* name = g_path_get_basename(gimp_file_get_utf8_name(file));
  gimp_item_set_name(GIMP_ITEM(layer), name);
  opened_[layer] = uri;
  return layer;
}

std::string Workbench::uri_of(GimpLayer* layer) const { return opened_.contains(layer) ? opened_.at(layer) : ""; }

bool Workbench::is_scratch(GimpImage* image) const {
  return std::ranges::count(own_images_, image, &Owned<GimpImage>::get) > 0;
}

const LayerPicture& Workbench::picture(GimpLayer* layer, const Babl* format) {
  if (!pictures_.contains({layer, format})) pictures_.try_emplace({layer, format}, with_filters(layer), format);
  return pictures_.at({layer, format});
}

// A layer's buffer lacks its non-destructive filters, so they are merged in a copy of its image.
GimpLayer* Workbench::with_filters(GimpLayer* layer) {
  g_autofree GimpDrawableFilter** filters = gimp_drawable_get_filters(GIMP_DRAWABLE(layer));
  if (filters == nullptr || filters[0] == nullptr || gimp_item_is_group(GIMP_ITEM(layer))) return layer;
  GimpLayer* twin = layer_at(keep(gimp_image_duplicate(image_of(layer))), stack_path(layer));
  gimp_item_set_lock_content(GIMP_ITEM(twin), FALSE);
  gimp_drawable_merge_filters(GIMP_DRAWABLE(twin));
  return twin;
}

GimpLayer* Workbench::merged_without_shots(const Layers& layers) {
  GimpLayer*& merged = merged_[{layers.target, layers.reference}];
  if (merged != nullptr) return merged;
  const std::vector<GimpLayer*> shots = layers_showing_shots(layers);
  GimpImage* copy = keep(gimp_image_duplicate(image_of(layers.target)));
  for (GimpLayer* shot : shots) {
    GimpItem* twin = GIMP_ITEM(layer_at(copy, stack_path(shot)));
    gimp_item_set_lock_visibility(twin, FALSE);
    gimp_item_set_visible(twin, FALSE);
  }
  merged = gimp_layer_new_from_visible(copy, copy, "merged");
  gimp_image_insert_layer(copy, merged, nullptr, 0);
  return merged;
}

}  // namespace refpaint
