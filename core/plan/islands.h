#pragma once

#include <vector>

#include "core/imaging/view.h"

namespace refpaint {

// Parts of the hole that lie close together, or a length of a long thin one. It is filled as one.
struct Island {
  cv::Rect bounds;
  cv::Mat1b pixels;  // Over `bounds`.
  cv::Rect window;   // With the context that the method looks at.

  [[nodiscard]] View read_window(const Picture& photo) const { return read_view(photo, Frame::full_size(window)); }
  // The island's pixels over a rectangle that contains it.
  [[nodiscard]] cv::Mat1b over(cv::Rect area) const;
};

std::vector<Island> find_islands(const Selection& hole, cv::Size photo_size);

// Islands that share one alignment, which is most of the work.
struct Site {
  Island whole;  // Its window holds those of the islands.
  std::vector<Island> islands;
};

// A site for each island while they are few, and otherwise for each region of the photo.
std::vector<Site> find_sites(const Selection& hole, cv::Size photo_size);

}  // namespace refpaint
