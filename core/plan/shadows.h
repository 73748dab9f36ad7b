#pragma once

#include "core/imaging/view.h"
#include "core/plan/islands.h"

namespace refpaint {

// An island with the room that its shadow may take.
Island with_room_for_shadow(Island island, cv::Size photo_size);

// What touches the island and differs between the photo and the aligned reference: its shadow, its
// reflection, and what the selection missed. Both views cover the island's window at full size.
Selection find_shadow(const Island& island, const View& photo, const View& reference);

}  // namespace refpaint
