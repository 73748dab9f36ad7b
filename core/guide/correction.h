// Step 5 of the method: what the network sees, and how its answer reaches full resolution.
#pragma once

#include <optional>

#include "core/estimate.h"
#include "core/guide/network_loader.h"

namespace refpaint {

// An island's window as the network sees it. Training samples are cut by the same code.
struct NetworkWindow {
  NetworkWindow(const Window& window, const std::optional<Estimate>& estimate);

  View photo;
  View reference;  // The estimate's alternative.
  View estimate;   // Empty without one.
};

// What the network says of a reduced window, and its use at full size. The estimate must outlive it.
class Correction {
 public:
  // Without a network, the estimate stays as it is and its gaps get a smooth continuation.
  Correction(const NetworkLoader* network, const Window& window, const std::optional<Estimate>& estimate);

  // Paints the unknown pixels of `photo`, which is this part of the window at full size, and returns which of them are
  // the references' more than the network's own. `shown` is the same part of the estimate, or empty.
  [[nodiscard]] cv::Mat1b paint(const View& photo, cv::Rect part, const View& shown) const;

 private:
  [[nodiscard]] cv::Mat3f corrected(const View& shown, cv::Rect part) const;

  cv::Size size_;
  const Estimate* estimate_;
  cv::Mat3f own_;  // The network's picture, less what it has taken from the estimate.
  cv::Mat1f trust_;
  cv::Mat2f flow_;
  cv::Mat1f choice_;
};

// The paper's use: the network's picture of a square around the island, given the same part of the
// unaligned reference, or none. Returns the island's window.
cv::Mat3f infer_unaligned(Network& network, const Picture& photo, const Reference* reference, const Island& island);

}  // namespace refpaint
