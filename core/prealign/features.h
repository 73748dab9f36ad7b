#pragma once

#include <optional>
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

// A picture's features, each set found when it is first needed. The picture must outlive this.
class Landmarks {
 public:
  explicit Landmarks(const Picture& picture) : picture_(&picture) {}
  // The thorough ones take three times as long.
  const Features& features(bool thorough);

 private:
  const Picture* picture_;
  std::optional<Features> quick_;
  std::optional<Features> thorough_;
};

// Pairs that are each other's nearest, and clearly so. Where they are few, it looks again more thoroughly.
Matches match_landmarks(Landmarks& photo, Landmarks& reference);

}  // namespace refpaint
