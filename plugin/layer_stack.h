// Finding one's way among an image's layers.
#pragma once

#include <libgimp/gimp.h>

#include <string>
#include <vector>

namespace refpaint {

// The layer to fill and its reference: a layer, a group of layers, or null.
struct Layers {
  GimpLayer* target = nullptr;
  GimpLayer* reference = nullptr;
};

std::string name_of(GimpLayer* layer);
inline GimpImage* image_of(GimpLayer* layer) { return gimp_item_get_image(GIMP_ITEM(layer)); }

// The layer's position in its group, after those of the groups around it. A lesser path lies above.
std::vector<int> stack_path(GimpLayer* layer);
GimpLayer* layer_at(GimpImage* image, const std::vector<int>& path);

// Earlier results are neither filled nor used as references.
void mark_as_result(GimpLayer* layer);
bool is_result(GimpLayer* layer);

// The layer that a user with these drawables selected means to fill: a mask stands for its layer, and
// an earlier result for the photo under it. Throws if there is no such one layer.
GimpLayer* target_of(GimpDrawable** drawables);

// The layers that the reference stands for: itself, or a group's visible ones. Throws if that leaves none.
std::vector<GimpLayer*> shots_of(const Layers& layers);

// What to hide so that no shot shows in the target's image. A group is hidden whole where it can be,
// because its visible layers say which are references.
std::vector<GimpLayer*> layers_showing_shots(const Layers& layers);

// Every layer and group of the open images that holds a shot, those of the target's image first.
std::vector<GimpLayer*> possible_references(GimpLayer* target);

// The likeliest reference by its place in the stack, or null.
GimpLayer* propose_reference(GimpLayer* target);

}  // namespace refpaint
