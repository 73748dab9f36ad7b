#include "core/imaging/smooth_fill.h"

#include <opencv2/imgproc.hpp>

#include "core/imaging/view.h"

namespace refpaint {
namespace {

// Sets `filled` to `values` as far as `weight` says.
void impose(const cv::Mat& values, const cv::Mat1f& weight, cv::Mat& filled) {
  const int channels = values.channels();
  for (int y = 0; y < values.rows; ++y) {
    const auto* value = values.ptr<float>(y);
    auto* target = filled.ptr<float>(y);
    for (int x = 0; x < values.cols; ++x) {
      const float w = weight(y, x);
      for (int c = 0; c < channels; ++c, ++value, ++target) *target = (w * *value) + ((1 - w) * *target);
    }
  }
}

}  // namespace

// The pull-push scheme of Gortler et al. (1996), with a few rounds of diffusion on each level.
cv::Mat smooth_fill(const cv::Mat& values, const cv::Mat1f& weight) {
  const cv::Rect gaps = cv::boundingRect(weight < 1);
  if (gaps.empty()) return values.clone();
  if (values.total() == 1) return weight(0, 0) > 0 ? values.clone() : cv::Mat::zeros(1, 1, values.type());
  if (const cv::Rect near = padded(gaps, 4) & cv::Rect({}, values.size()); near.size() != values.size()) {
    cv::Mat filled = values.clone();
    smooth_fill(values(near), weight(near)).copyTo(filled(near));
    return filled;
  }

  const cv::Size half((values.cols + 1) / 2, (values.rows + 1) / 2);
  const auto halved = [&](const cv::Mat& image) {
    cv::Mat result;
    cv::resize(image, result, half, 0, 0, cv::INTER_LINEAR);
    return result;
  };
  const cv::Mat1f coarse_weight = halved(weight);
  const cv::Mat coarse = weighted(halved(weighted(values, weight)), 1 / cv::max(coarse_weight, 1e-20));

  cv::Mat filled;
  cv::resize(smooth_fill(coarse, cv::min(2 * coarse_weight, 1.0)), filled, values.size(), 0, 0, cv::INTER_LINEAR);
  impose(values, weight, filled);
  // Small levels are cheap, and they decide the fill's shape.
  const int rounds = values.total() > 100'000 ? 1 : 4;
  for (int round = 0; round < rounds; ++round) {
    cv::GaussianBlur(filled, filled, {3, 3}, 0, 0, cv::BORDER_REPLICATE);
    impose(values, weight, filled);
  }
  return filled;
}

}  // namespace refpaint
