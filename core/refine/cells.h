#pragma once

#include <vector>

#include "core/imaging/view.h"

namespace refpaint {

// A picture cut into small pieces that follow its edges, so that each likely lies on one surface.
struct Cells {
  struct Cell {
    cv::Vec2f centre;
    cv::Vec3f color;
  };
  std::vector<Cell> cells;
  cv::Mat1i labels;
  cv::Mat3f colors;  // In a space where distance follows what the eye sees.
};

// SLIC superpixels (Achanta et al. 2012), about `side` pixels across.
Cells cut_into_cells(const View& view, int side);

}  // namespace refpaint
