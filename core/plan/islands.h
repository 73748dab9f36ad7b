#pragma once

#include <vector>

#include "core/imaging/view.h"

namespace refpaint {

// Parts of the hole that lie close together, and are filled as one.
struct Island {
  cv::Rect bounds;
  cv::Mat1b pixels;  // Over `bounds`.
  cv::Rect window;   // With the context that the method looks at.

  [[nodiscard]] View read_window(const Picture& photo) const { return read_view(photo, Frame::full_size(window)); }
  // The island's pixels over a rectangle that contains it.
  [[nodiscard]] cv::Mat1b over(cv::Rect area) const;
};

std::vector<Island> find_islands(const Selection& hole, cv::Size photo_size);

}  // namespace refpaint
