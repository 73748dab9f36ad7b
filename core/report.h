#pragma once

#include <opencv2/core/types.hpp>
#include <optional>
#include <string>
#include <vector>

#include "core/options.h"

namespace refpaint {

// How much of an island comes from one reference.
struct Share {
  std::string reference;
  double share = 0;
};

struct IslandReport {
  cv::Rect bounds;
  int pixels = 0;
  std::vector<Share> shares;  // Of the references that match, the best first.
  int matches = 0;            // Feature matches that support the best one's placement.
  double agreement = 0;       // Its correlation with the photo around the island, up to 1.
  double confidence = 0;      // See confidence.h.
  double real = 0;            // The share of the island that comes from references.
};

struct Report {
  Method method = Method::full;
  std::optional<Device> device;  // Empty if the network did not run.
  int grow = 0;
  std::vector<IslandReport> islands;
  std::vector<std::string> notes;  // Sentences that the user should see.

  // Whether any reference matches anywhere.
  [[nodiscard]] bool is_matched() const;
  [[nodiscard]] std::string json() const;
};

}  // namespace refpaint
