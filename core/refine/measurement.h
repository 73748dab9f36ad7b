#pragma once

#include <opencv2/core.hpp>

namespace refpaint {

// A flow from the reference to the photo, as far as the two pictures tell it.
struct Measurement {
  cv::Mat2f flow;
  cv::Mat1f confidence;  // How far each value can be believed, with 1 for a well matched patch.
  // An edge tells only the motion across itself. This is the unit vector across it, or empty if all is told.
  cv::Mat2f across;
};

}  // namespace refpaint
