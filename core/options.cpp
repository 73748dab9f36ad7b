#include "core/options.h"

#include <cmath>

#include "core/error.h"

namespace refpaint {

int Options::grow_pixels(int longer_side) const {
  if (grow < automatic_grow || grow > most_grow) {
    throw Error("Grow is {0} pixels: choose 0 to {1}, or automatic.", grow, most_grow);
  }
  return grow == automatic_grow ? static_cast<int>(std::lround(0.004 * longer_side)) : grow;
}

}  // namespace refpaint
