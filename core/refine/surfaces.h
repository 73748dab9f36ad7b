#pragma once

#include <memory>

#include "core/refine/cells.h"
#include "core/refine/measurement.h"

namespace refpaint {

// Carries a flow from where it was measured to everywhere else. Each cell moves affinely, and is tied
// to its neighbours the more firmly the more alike they look, so that the flow may break at edges.
// The ties and the measurements are weighed against each other by robust least squares.
class Surfaces {
 public:
  explicit Surfaces(Cells cells);
  ~Surfaces();

  // Forgets earlier measurements.
  void fit(const Measurement& measurement);
  // Moves a fit by up to about a pixel.
  void adjust(std::initializer_list<Measurement> measurements);
  [[nodiscard]] cv::Mat2f flow() const;

 private:
  class System;
  std::unique_ptr<System> system_;
};

}  // namespace refpaint
