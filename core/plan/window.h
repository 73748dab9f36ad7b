#pragma once

#include "core/plan/islands.h"

namespace refpaint {

// An island's window, reduced to at most about this many pixels. The picture must outlive it.
struct Window {
  static constexpr double glance = 30'000;

  Window(const Picture& holed_photo, const Island& island, double pixels = 160'000);
  [[nodiscard]] Window reduced(double pixels) const;

  const Picture* picture;
  Frame frame;
  View photo;
  cv::Mat1b hole;
  cv::Mat1f ring;
};

}  // namespace refpaint
