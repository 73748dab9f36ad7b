#pragma once

#include <array>

#include "core/imaging/view.h"

namespace refpaint {

// What a change of exposure, white balance and tone does to a reference's colours.
class ColorCurves {
 public:
  // Fits the change that takes `reference` to `photo`, which are aligned, counting pixels by `weight`.
  // Pixels that show different things in the two are left out.
  ColorCurves(const View& photo, const View& reference, const cv::Mat1f& weight);

  [[nodiscard]] cv::Mat3f operator()(const cv::Mat3f& colors) const;

  static constexpr int knots = 8;
  // For one output channel: its curve's value at each knot, then the shares of the two other channels.
  using Terms = cv::Vec<float, knots + 2>;

 private:
  // The four terms that count for a colour, each with its share.
  using Blend = std::array<std::pair<int, float>, 4>;
  [[nodiscard]] Blend blend(const cv::Vec3f& color, int channel) const;
  [[nodiscard]] float mapped(const cv::Vec3f& color, int channel) const;

  float darkest_ = 0;
  float knot_spacing_ = 1;
  std::array<Terms, 3> coefficients_;
};

}  // namespace refpaint
