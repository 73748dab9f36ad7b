#include "core/imaging/agreement.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace refpaint {
namespace {

// The mean of the known values near each pixel.
class LocalMean {
 public:
  LocalMean(const cv::Mat1b& known, double sigma)
      : weight_(as_weight(known)), sigma_(sigma), total_(cv::max(blurred(weight_, sigma), 1e-6)) {}
  cv::Mat1f operator()(const cv::Mat& values) const { return blurred(values.mul(weight_), sigma_) / total_; }

 private:
  cv::Mat1f weight_;
  double sigma_;
  cv::Mat1f total_;
};

cv::Mat1f standardized(const Gray& view) {
  return (view.values - cv::mean(view.values, view.known)[0]) / overall_contrast(view);
}

cv::Mat1f root(const cv::Mat& values) {
  cv::Mat1f result;
  cv::sqrt(values, result);
  return result;
}

}  // namespace

float overall_contrast(const Gray& view) {
  cv::Scalar mean;
  cv::Scalar deviation;
  cv::meanStdDev(view.values, mean, deviation, view.known);
  return static_cast<float>(std::max(deviation[0], 0.03));
}

Agreement::Agreement(const Gray& first, const Gray& second) {
  constexpr float noise_variance = 0.004F;  // Of standardized brightness.
  const cv::Mat1b known = first.known & second.known;
  const LocalMean mean(known, 2.0);
  const cv::Mat1f a = standardized({first.values, known});
  const cv::Mat1f b = standardized({second.values, known});
  const cv::Mat1f mean_a = mean(a);
  const cv::Mat1f mean_b = mean(b);
  const cv::Mat1f variance_a = cv::max(mean(a.mul(a)) - mean_a.mul(mean_a), 0) + noise_variance;
  const cv::Mat1f variance_b = cv::max(mean(b.mul(b)) - mean_b.mul(mean_b), 0) + noise_variance;
  correlation = (mean(a.mul(b)) - mean_a.mul(mean_b) + noise_variance) / root(variance_a.mul(variance_b));
  texture = (variance_a - noise_variance) / (variance_a + 3 * noise_variance);
  texture.setTo(0, ~known);
}

double Agreement::score(const cv::Mat1f& weight) const {
  const cv::Mat1f evidence = texture.mul(weight);
  return correlation.dot(evidence) / std::max(cv::sum(evidence)[0], 1e-6);
}

cv::Mat1f novelty(const View& view, const View& other, int reach) {
  cv::Mat3f around = other.color.clone();
  const cv::Scalar nothing = cv::Scalar::all(1e3);
  cv::copyMakeBorder(around.setTo(nothing, ~other.known), around, reach, reach, reach, reach, cv::BORDER_CONSTANT,
                     nothing);
  cv::Mat1f least(view.size(), FLT_MAX);
  for (int dy = 0; dy <= 2 * reach; ++dy) {
    for (int dx = dy % 2; dx <= 2 * reach; dx += 2) {
      least = cv::min(least, squared_length(view.color - around(cv::Rect({dx, dy}, view.size()))));
    }
  }
  return root(least);
}

cv::Mat1f ring_around(const cv::Mat1b& hole) {
  const double reach = std::max(6.0, 0.12 * std::sqrt(cv::countNonZero(hole)));
  cv::Mat1f ring;
  cv::exp(distance_to(hole) / -reach, ring);
  return ring;
}

cv::Mat1f local_contrast(const Gray& view, double sigma) {
  const LocalMean mean(view.known, sigma);
  const cv::Mat1f gray = standardized(view);
  const cv::Mat1f detail = (gray - mean(gray)).mul(as_weight(view.known));
  return detail / root(mean(detail.mul(detail)) + 0.08);
}

}  // namespace refpaint
