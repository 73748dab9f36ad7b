#pragma once

#include <babl/babl.h>

#include <opencv2/core.hpp>

namespace refpaint {

// The babl format of the pixels that a `Picture` gives, for a photo in this colour space.
inline const Babl* working_format(const Babl* space) {
  // In sRGB the two are the same, and babl converts to the first without loss.
  return babl_format_with_space(space == babl_space("sRGB") ? "R'G'B'A float" : "R~G~B~A float", space);
}

inline cv::Mat converted(const cv::Mat& source, const Babl* from, const Babl* to, int type = CV_32FC4) {
  cv::Mat target(source.size(), type);
  babl_process_rows(babl_fish(from, to), source.data, static_cast<int>(source.step), target.data,
                    static_cast<int>(target.step), source.cols, source.rows);
  return target;
}

}  // namespace refpaint
