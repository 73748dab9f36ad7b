#pragma once

#include <opencv2/core/types.hpp>
#include <optional>
#include <string>
#include <vector>

#include "core/options.h"

namespace refpaint {

struct IslandReport {
  cv::Rect bounds;
  int pixels = 0;
  std::optional<std::string> reference;  // The name of the one that matched best.
  int matches = 0;                       // Feature matches that support its placement.
  double agreement = 0;                  // Its correlation with the photo around the island, up to 1.
  double confidence = 0;                 // See confidence.h.
  double real = 0;                       // The share of the island that comes from references.
};

struct Report {
  Method method = Method::full;
  std::optional<Device> device;  // Empty if the network did not run.
  int grow = 0;
  std::vector<IslandReport> islands;
  std::vector<std::string> notes;  // Sentences that the user should see.

  [[nodiscard]] std::string json() const;
};

}  // namespace refpaint
