// Fills a selected part of a photo with what other shots of the scene show there.
//
//   const MemoryPicture photo(pixels), other(other_pixels);
//   const Fill result = fill(photo, selection, {{&other, "other.jpg", {}}}, Options{});
//   // Lay result.layer over the photo at result.mask.area, through result.mask.strength.
#pragma once

#include <functional>
#include <vector>

#include "core/aligner.h"
#include "core/options.h"
#include "core/picture.h"
#include "core/report.h"

namespace refpaint {

struct Fill {
  // Covers `mask.area`. Opaque in the hole, and around it wherever a reference shows the scene.
  cv::Mat4f layer;
  // The grown selection.
  Selection mask;
  Report report;
};

// Told the share of the work that is done, on the caller's thread. It may throw to cancel.
using Progress = std::function<void(double)>;

// Throws `Error` for what the user can mend.
Fill fill(
    const Picture& photo, const Selection& selection, const std::vector<Reference>& references, const Options& options,
    const Progress& progress = [](double) {});

}  // namespace refpaint
