#include "plugin/inpaint.h"

#include <algorithm>
#include <deque>

#include "core/fill.h"
#include "plugin/drawables.h"

namespace refpaint {
namespace {

GimpImage* image_of(GimpLayer* layer) { return gimp_item_get_image(GIMP_ITEM(layer)); }

// What to hide so that no shot shows in the target's image. A group is hidden whole where it can be,
// because its visible layers say which are references.
std::vector<GimpLayer*> layers_showing_shots(const Layers& layers) {
  if (layers.reference == nullptr || image_of(layers.reference) != image_of(layers.target)) return {};
  const std::vector<int> group = stack_path(layers.reference);
  const bool holds_target = std::ranges::mismatch(group, stack_path(layers.target)).in1 == group.end();
  return holds_target ? shots_of(layers) : std::vector{layers.reference};
}

// Copies of images, in which layers can be prepared without touching the user's.
class Workshop {
 public:
  // A layer's buffer lacks its non-destructive filters.
  GimpLayer* with_filters(GimpLayer* layer) {
    g_autofree GimpDrawableFilter** filters = gimp_drawable_get_filters(GIMP_DRAWABLE(layer));
    if (filters == nullptr || filters[0] == nullptr || gimp_item_is_group(GIMP_ITEM(layer))) return layer;
    GimpLayer* twin = layer_at(copy_of(image_of(layer)), stack_path(layer));
    gimp_item_set_lock_content(GIMP_ITEM(twin), FALSE);
    gimp_drawable_merge_filters(GIMP_DRAWABLE(twin));
    return twin;
  }

  GimpLayer* merged_without_shots(const Layers& layers) {
    GimpImage* copy = copy_of(image_of(layers.target));
    for (GimpLayer* shot : layers_showing_shots(layers)) {
      GimpItem* twin = GIMP_ITEM(layer_at(copy, stack_path(shot)));
      gimp_item_set_lock_visibility(twin, FALSE);
      gimp_item_set_visible(twin, FALSE);
    }
    GimpLayer* merged = gimp_layer_new_from_visible(copy, copy, "merged");
    gimp_image_insert_layer(copy, merged, nullptr, 0);
    return merged;
  }

 private:
  GimpImage* copy_of(GimpImage* image) { return copies_.emplace_back(gimp_image_duplicate(image)).get(); }

  std::vector<Owned<GimpImage>> copies_;
};

// The fill, with its area on the canvas.
Fill compute(const Layers& layers, const Options& options) {
  Workshop workshop;
  const Babl* format = working_format_for(layers.target);
  const LayerPicture photo(
      options.sample_merged ? workshop.merged_without_shots(layers) : workshop.with_filters(layers.target), format);
  const Selection selection = read_selection(image_of(layers.target), photo.offset());
  std::deque<LayerPicture> pictures;
  std::vector<Reference> references;
  for (GimpLayer* shot : shots_of(layers)) {
    const LayerPicture& picture = pictures.emplace_back(workshop.with_filters(shot), format);
    references.push_back({&picture, name_of(shot), picture.offset() - photo.offset()});
  }

  gimp_progress_init("Inpainting from reference");
  Fill result = fill(photo, selection, references, options, gimp_progress_update);
  result.mask.area += photo.offset();
  return result;
}

GimpLayer* make_layer(const Fill& fill, const Layers& layers) {
  const cv::Rect& area = fill.mask.area;
  const std::string name = layers.reference != nullptr ? "Inpainted from " + name_of(layers.reference) : "Inpainted";
  GimpLayer* layer =
      gimp_layer_new(image_of(layers.target), name.c_str(), area.width, area.height,
                     gimp_drawable_type_with_alpha(GIMP_DRAWABLE(layers.target)), 100, GIMP_LAYER_MODE_NORMAL);
  gimp_layer_set_offsets(layer, area.x, area.y);
  write_pixels(GIMP_DRAWABLE(layer), fill.layer, working_format_for(layers.target));
  GimpLayerMask* mask = gimp_layer_create_mask(layer, GIMP_ADD_MASK_BLACK);
  write_pixels(GIMP_DRAWABLE(mask), fill.mask.strength, babl_format("Y float"));
  gimp_layer_add_mask(layer, mask);
  mark_as_result(layer);
  return layer;
}

void insert(GimpLayer* result, const Layers& layers) {
  GimpImage* image = image_of(layers.target);
  GimpItem* target = GIMP_ITEM(layers.target);
  GimpLayer* group = GIMP_LAYER(gimp_item_get_parent(target));
  // Above earlier results too, which would hide one that is meant to improve on them.
  std::vector<int> above = stack_path(layers.target);
  while (--above.back() >= 0 && is_result(layer_at(image, above))) continue;

  gimp_image_undo_group_start(image);
  gimp_image_insert_layer(image, result, group, above.back() + 1);
  for (GimpLayer* shot : layers_showing_shots(layers)) {
    const bool overlaps = !(bounds_of(GIMP_DRAWABLE(shot)) & bounds_of(GIMP_DRAWABLE(result))).empty();
    if (overlaps && stack_path(shot) < stack_path(result)) gimp_item_set_visible(GIMP_ITEM(shot), FALSE);
  }
  gimp_image_undo_group_end(image);
}

}  // namespace

Inpainting inpaint(const Layers& layers, const Options& options) {
  const Fill result = compute(layers, options);
  GimpLayer* layer = make_layer(result, layers);
  insert(layer, layers);
  return {layer, result.report};
}

}  // namespace refpaint
