// Fills a selected part of a photo with what other shots of the scene show there.
//
//   set_up_process();
//   const MemoryPicture photo(pixels), other(other_pixels);
//   const Fill result = Filler().fill(photo, selection, {{other, "other.jpg"}}, Options{});
//   // Lay result.layer over the photo at result.mask.area, through result.mask.strength.
#pragma once

#include <functional>
#include <vector>

#include "core/aligner.h"
#include "core/guide/network_loader.h"
#include "core/options.h"
#include "core/picture.h"
#include "core/process_setup.h"
#include "core/report.h"

namespace refpaint {

// Its pictures cover `mask.area`.
struct Fill {
  // Opaque in the hole, and around it wherever a reference shows the scene.
  cv::Mat4f layer;
  // The grown selection.
  Selection mask;
  Report report;
  // To show how it was made: the aligned references as bytes, and what had to be made up.
  cv::Mat4b aligned;
  cv::Mat1b synthesized;
};

enum class Stage : std::uint8_t { features, alignment, network, synthesis };

// Told each stage as it starts, with the share of the work that is done, on the caller's thread. It may throw to
// cancel.
using Progress = std::function<void(Stage, double)>;

// Keeps the network from one fill to the next. It uses as many threads as OpenCV is set to.
class Filler {
 public:
  // Starts to load the network that these options need. Until that is done, no other library can be loaded.
  void prepare(const Options& options);

  // Throws `Error` for what the user can mend.
  Fill fill(
      const Picture& photo, const Selection& selection, const std::vector<Reference>& references,
      const Options& options, const Progress& progress = [](Stage, double) {});

 private:
  std::optional<NetworkLoader> network_;
};

}  // namespace refpaint
