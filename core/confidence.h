#pragma once

#include "core/imaging/view.h"

namespace refpaint {

// How close a fill is likely to be to what was there, from 0 (an error of 15 dB PSNR or worse) to 1 (35 dB or
// better). Its real share is taken to err as `estimate` does around the hole, and the rest as much as the
// photo varies there. `estimate` may be empty if that share is 0.
class Confidence {
 public:
  Confidence(const View& photo, const cv::Mat1b& hole, const View& estimate);
  [[nodiscard]] double with(double real_share) const;

 private:
  double made_up_error_;
  double real_error_ = 0;
};

}  // namespace refpaint
