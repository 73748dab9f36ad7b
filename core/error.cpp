#include "core/error.h"

#include <opencv2/core.hpp>

namespace refpaint {

std::string describe(const std::exception& failure) {
  const auto* of_opencv = dynamic_cast<const cv::Exception*>(&failure);
  const bool is_memory = dynamic_cast<const std::bad_alloc*>(&failure) != nullptr ||
                         (of_opencv != nullptr && of_opencv->code == cv::Error::StsNoMem);
  return is_memory ? phrase("There is not enough memory: select less at a time, or close other programs.")
                   : failure.what();
}

}  // namespace refpaint
