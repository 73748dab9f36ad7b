#pragma once

#include <optional>
#include <vector>

#include "core/shot.h"

namespace refpaint {

// What the references show in one island's window, in the photo's light. As with a shot, its pictures are parts of the
// window when that is seen at some size.
struct Estimate {
  // Known where a reference shows it.
  [[nodiscard]] View picture(cv::Size size, cv::Rect part) const;
  [[nodiscard]] View picture(cv::Size size) const { return picture(size, {{}, size}); }
  // Known only where `picture`, which is the same part, comes from the best shot.
  [[nodiscard]] View alternative(cv::Size size, cv::Rect part, const View& picture) const;
  // For each pixel, an index into the shots.
  [[nodiscard]] cv::Mat1b source(cv::Size size, cv::Rect part) const;

  std::vector<Shot> shots;  // Those that match, the best first.
  cv::Mat1b sources;        // Reduced.
  // The best reference again, aligned more coarsely from another start. Where the two differ, one has gone wrong.
  std::optional<Shot> second_try;
};

}  // namespace refpaint
