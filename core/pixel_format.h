#pragma once

#include <babl/babl.h>

namespace refpaint {

// The babl format of the pixels that a `Picture` gives, for a photo in this colour space.
inline const Babl* working_format(const Babl* space) {
  // In sRGB the two are the same, and babl converts to the first without loss.
  return babl_format_with_space(space == babl_space("sRGB") ? "R'G'B'A float" : "R~G~B~A float", space);
}

}  // namespace refpaint
