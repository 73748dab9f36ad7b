// Step 5 of the method: what the network sees, and how its answer reaches full resolution.
#pragma once

#include <optional>

#include "core/aligner.h"
#include "core/network/network.h"

namespace refpaint {

// An island's window as the network sees it. Training samples are cut by the same code.
struct NetworkWindow {
  NetworkWindow(const View& photo, const std::optional<Estimate>& estimate);

  View photo;
  View reference;  // The estimate's alternative.
  View estimate;   // Empty without one.
};

struct Correction {
  cv::Mat3f picture;
  cv::Mat1b trusted;  // Where it is the references' more than the network's own.
};

// The estimate with the network's corrections, and the network's own picture where it is not
// trusted or has gaps. All are at the size of `photo`, and hold only where that is unknown.
Correction correct(Network& network, const View& photo, const std::optional<Estimate>& estimate);

// The paper's use: the network's picture of a square around the island, given the same part of the
// unaligned reference, or none. Returns the island's window.
cv::Mat3f infer_unaligned(Network& network, const Picture& photo, const Reference* reference, const Island& island);

}  // namespace refpaint
