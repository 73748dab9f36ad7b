#include "plugin/result_layer.h"

#include "plugin/drawables.h"

namespace refpaint {
namespace {

GimpLayer* make_layer(const Fill& fill, const Layers& layers) {
  const cv::Rect& area = fill.mask.area;
  const std::string name =
      layers.reference != nullptr ? phrase("Inpainted from {0}", name_of(layers.reference)) : phrase("Inpainted");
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

GimpLayer* add_result_layer(const Fill& fill, const Layers& layers) {
  GimpLayer* layer = make_layer(fill, layers);
  insert(layer, layers);
  return layer;
}

}  // namespace refpaint
