#pragma once

#include <vector>

#include "core/plan/islands.h"
#include "core/prealign/features.h"

namespace refpaint {

// One guess at where a reference lies.
struct Placement {
  cv::Matx33d reference_from_photo;
  int matches = 0;  // How many feature matches support it.
  bool is_by_hand = false;
};

// Homographies fitted to all matches, to those nearest the island, and to those that the first fit
// leaves over. In a scene with depth, each may describe another surface.
std::vector<Placement> propose_placements(const Matches& matches, const Island& island);

// How many of the reference's pixels lie along one of the photo's, near a point of the photo.
double magnification(const cv::Matx33d& reference_from_photo, cv::Point2f point);

}  // namespace refpaint
