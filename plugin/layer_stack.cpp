#include "plugin/layer_stack.h"

#include <algorithm>

#include "core/error.h"
#include "plugin/owned.h"

namespace refpaint {
namespace {

constexpr const char* result_mark = "refpaint-result";

// From the top down. Without a group, the image's own.
std::vector<GimpLayer*> layers_in(GimpImage* image, GimpItem* group) {
  g_autofree auto* items =
      group != nullptr ? reinterpret_cast<GimpLayer**>(gimp_item_get_children(group)) : gimp_image_get_layers(image);
  return {items, items + gimp_core_object_array_get_length(reinterpret_cast<GObject**>(items))};
}

std::vector<GimpLayer*> siblings_of(GimpLayer* layer) {
  return layers_in(image_of(layer), gimp_item_get_parent(GIMP_ITEM(layer)));
}

void collect_shots(GimpLayer* layer, GimpLayer* target, std::vector<GimpLayer*>& shots) {
  if (layer == target || is_result(layer)) return;
  if (!gimp_item_is_group(GIMP_ITEM(layer))) return shots.push_back(layer);
  for (GimpLayer* child : layers_in(nullptr, GIMP_ITEM(layer))) {
    if (gimp_item_get_visible(GIMP_ITEM(child))) collect_shots(child, target, shots);
  }
}

bool holds_shot(GimpLayer* layer, GimpLayer* target) {
  std::vector<GimpLayer*> shots;
  collect_shots(layer, target, shots);
  return !shots.empty();
}

void collect_possible(GimpImage* image, GimpItem* group, GimpLayer* target, std::vector<GimpLayer*>& found) {
  for (GimpLayer* layer : layers_in(image, group)) {
    if (holds_shot(layer, target)) found.push_back(layer);
    if (gimp_item_is_group(GIMP_ITEM(layer))) collect_possible(image, GIMP_ITEM(layer), target, found);
  }
}

}  // namespace

std::string name_of(GimpLayer* layer) {
  g_autofree char* name = gimp_item_get_name(GIMP_ITEM(layer));
  return name;
}

std::vector<int> stack_path(GimpLayer* layer) {
  std::vector<int> path;
  for (GimpItem* item = GIMP_ITEM(layer); item != nullptr; item = gimp_item_get_parent(item)) {
    path.insert(path.begin(), gimp_image_get_item_position(gimp_item_get_image(item), item));
  }
  return path;
}

GimpLayer* layer_at(GimpImage* image, const std::vector<int>& path) {
  GimpLayer* layer = nullptr;
  for (const int position : path) layer = layers_in(image, GIMP_ITEM(layer)).at(position);
  return layer;
}

void mark_as_result(GimpLayer* layer) {
  const Owned<GimpParasite> mark(gimp_parasite_new(result_mark, GIMP_PARASITE_PERSISTENT, 1, ""));
  gimp_item_attach_parasite(GIMP_ITEM(layer), mark.get());
}

bool is_result(GimpLayer* layer) {
  const Owned<GimpParasite> mark(gimp_item_get_parasite(GIMP_ITEM(layer), result_mark));
  return mark != nullptr;
}

GimpLayer* target_of(GimpDrawable** drawables) {
  const bool is_one = gimp_core_object_array_get_length(reinterpret_cast<GObject**>(drawables)) == 1;
  if (!is_one || !(GIMP_IS_LAYER(drawables[0]) || GIMP_IS_LAYER_MASK(drawables[0]))) {
    throw Error("Refpaint fills one layer: select only the photo's layer.");
  }
  GimpLayer* layer =
      GIMP_IS_LAYER(drawables[0]) ? GIMP_LAYER(drawables[0]) : gimp_layer_from_mask(GIMP_LAYER_MASK(drawables[0]));
  if (gimp_drawable_is_indexed(GIMP_DRAWABLE(layer))) {
    throw Error("The image has indexed colors: convert it with Image > Mode > RGB first.");
  }
  if (gimp_layer_is_floating_sel(layer))
    throw Error("The layer is still floating: anchor it or make it a new layer first.");
  const std::vector<GimpLayer*> siblings = siblings_of(layer);
  const auto photo = std::find_if_not(std::ranges::find(siblings, layer), siblings.end(), is_result);
  return photo != siblings.end() ? *photo : layer;
}

std::vector<GimpLayer*> shots_of(const Layers& layers) {
  std::vector<GimpLayer*> shots;
  if (layers.reference == nullptr) return shots;
  collect_shots(layers.reference, layers.target, shots);
  if (shots.empty()) {
    throw Error("The reference '{0}' shows no other shot than the one being filled: choose another layer, or none.",
                name_of(layers.reference));
  }
  return shots;
}

std::vector<GimpLayer*> layers_showing_shots(const Layers& layers) {
  if (layers.reference == nullptr || image_of(layers.reference) != image_of(layers.target)) return {};
  const std::vector<int> group = stack_path(layers.reference);
  const bool holds_target = std::ranges::mismatch(group, stack_path(layers.target)).in1 == group.end();
  return holds_target ? shots_of(layers) : std::vector{layers.reference};
}

std::vector<GimpLayer*> possible_references(GimpLayer* target) {
  std::vector<GimpLayer*> found;
  collect_possible(image_of(target), nullptr, target, found);
  g_autofree GimpImage** images = gimp_get_images();
  for (GimpImage** image = images; *image != nullptr; ++image) {
    if (*image != image_of(target)) collect_possible(*image, nullptr, target, found);
  }
  return found;
}

GimpLayer* propose_reference(GimpLayer* target) {
  for (const auto& candidates : {siblings_of(target), possible_references(target)}) {
    for (GimpLayer* layer : candidates) {
      if (holds_shot(layer, target) && !GIMP_IS_TEXT_LAYER(layer)) return layer;
    }
  }
  return nullptr;
}

}  // namespace refpaint
