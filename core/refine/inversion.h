#pragma once

#include "core/imaging/view.h"

namespace refpaint {

// For each pixel p of the photo, the pre-aligned reference shows the same thing at p + flow(p).
struct Alignment {
  cv::Mat2f flow;
  cv::Mat1b hidden;  // Where something nearer hides the place from the reference. The flow there is a guess.
};

// Undoes a flow from the reference to the photo. Where two surfaces land on one pixel, the nearer wins.
Alignment invert(const cv::Mat2f& forward, const View& reference, const View& photo);

}  // namespace refpaint
