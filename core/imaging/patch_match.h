// PatchMatch (Barnes et al. 2009): for patches on a grid over one picture, similar ones in another.
#pragma once

#include <opencv2/core.hpp>

namespace refpaint {

// A picture prepared for comparing patches. The patch at a pixel has that pixel at (side / 2, side / 2).
class Patches {
 public:
  static constexpr int side = 8;

  // Only pixels in `known` are compared, and only the patches at pixels in `usable` are matched.
  Patches(const cv::Mat4b& bytes, const cv::Mat1b& known, cv::Mat1b usable);

  [[nodiscard]] cv::Size size() const { return usable_.size(); }
  [[nodiscard]] bool is_usable(cv::Point pixel) const {
    return cv::Rect({}, size()).contains(pixel) && usable_(pixel) != 0;
  }
  // The mean difference over what both patches know, and a little more for what they do not.
  [[nodiscard]] float distance(cv::Point here, const Patches& other, cv::Point there) const;

 private:
  cv::Mat4b bytes_;
  cv::Mat4b known_;
  cv::Mat1b usable_;
};

// From each seed of a grid to its match.
struct Moves {
  // No seed has moved yet.
  Moves(cv::Size picture, int seed_spacing);

  [[nodiscard]] cv::Point pixel_of(cv::Point seed) const {
    return (seed * spacing) + cv::Point(spacing / 2, spacing / 2);
  }
  // A start for the same pictures at twice the size.
  [[nodiscard]] Moves doubled(cv::Size picture, int seed_spacing) const;

  int spacing;
  cv::Mat2i of_seeds;
};

struct SearchEffort {
  int rounds;
  int reach;           // Of the random jumps, in pixels.
  float nearness = 0;  // How much dearer a match is that lies a whole picture away, as a share of its distance.
  unsigned seed = 0;
};

// Improves the moves of the usable seeds, on all cores. The result does not depend on their number.
void improve_moves(Moves& moves, const Patches& from, const Patches& to, const SearchEffort& effort);

}  // namespace refpaint
