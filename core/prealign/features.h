#pragma once

#include <vector>

#include "core/picture.h"

namespace refpaint {

// SIFT features (Lowe 2004) of a picture's known part, found on a reduced copy.
struct Features {
  std::vector<cv::Point2f> points;  // In the picture's own pixels.
  cv::Mat1f descriptors;            // A row of unit length for each point.
  double pixel = 1;                 // The side of one pixel of the reduced copy, in the picture's.
};

struct Match {
  cv::Point2f photo;
  cv::Point2f reference;
};

struct Matches {
  std::vector<Match> pairs;
  double pixel = 1;  // The unit of their error, in the reference's pixels.
};

Features find_features(const Picture& picture);

// Pairs that are each other's nearest, and clearly so.
Matches match_features(const Features& photo, const Features& reference);

}  // namespace refpaint
