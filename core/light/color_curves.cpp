#include "core/light/color_curves.h"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>
#include <span>
#include <vector>

#include "core/imaging/agreement.h"

namespace refpaint {
namespace {

constexpr int term_count = ColorCurves::Terms::channels;
using Normal = cv::Matx<double, term_count, term_count>;
using Vector = cv::Vec<double, term_count>;

struct Sample {
  cv::Vec3f reference;
  cv::Vec3f photo;
  float prior_weight;
  float weight;
};

// Slightly blurred, so that grain, sharpness and small misalignments do not flatten the curves.
std::vector<Sample> collect_samples(const View& photo, const View& reference, const cv::Mat1f& weight) {
  const cv::Mat1f both = as_weight(photo.known & reference.known);
  constexpr double sigma = 1.5;
  const cv::Mat1f total = blurred(both, sigma);
  const cv::Mat3f photo_sum = blurred(weighted(photo.color, both), sigma);
  const cv::Mat3f reference_sum = blurred(weighted(reference.color, both), sigma);
  const cv::Mat1f correlation = Agreement(photo, reference).correlation;
  const int step = std::max(1, cvRound(std::sqrt(static_cast<double>(both.total()) / 6'000)));
  std::vector<Sample> samples;
  for (int y = 0; y < both.rows; y += step) {
    for (int x = 0; x < both.cols; x += step) {
      if (both(y, x) == 0) continue;
      const float prior = weight(y, x) * std::exp((correlation(y, x) - 1) / 0.3F);
      samples.push_back({reference_sum(y, x) / total(y, x), photo_sum(y, x) / total(y, x), prior, prior});
    }
  }
  return samples;
}

// Keeps the curve straight, and the channels apart, wherever samples are few.
Normal stiffness() {
  Normal normal;
  for (int knot = 1; knot + 1 < ColorCurves::knots; ++knot) {
    Vector bend;
    bend[knot - 1] = bend[knot + 1] = 1;
    bend[knot] = -2;
    normal += 0.003 * bend * bend.t();
  }
  normal(term_count - 1, term_count - 1) = normal(term_count - 2, term_count - 2) = 5e-4;
  return normal;
}

}  // namespace

ColorCurves::ColorCurves(const View& photo, const View& reference, const cv::Mat1f& weight) {
  double darkest = 0;
  double brightest = 0;
  cv::minMaxIdx(reference.color.reshape(1), &darkest, &brightest);
  darkest_ = static_cast<float>(darkest);
  knot_spacing_ = static_cast<float>(std::max(brightest - darkest, 0.1) / (knots - 1));
  Terms identity;
  for (int knot = 0; knot < knots; ++knot) identity[knot] = darkest_ + (static_cast<float>(knot) * knot_spacing_);
  coefficients_.fill(identity);

  std::vector<Sample> samples = collect_samples(photo, reference, weight);
  if (samples.empty()) return;
  // Flat surroundings tell an offset but no slope, which then stays 1.
  Normal slope_prior;
  for (int knot = 0; knot + 1 < knots; ++knot) {
    Vector rise;
    rise[knot] = -1;
    rise[knot + 1] = 1;
    slope_prior += 3e-4 * rise * rise.t();
  }

  // Stiff at first, or it would bend to colours that only a passer-by has before they are found out.
  for (const double firmness : {100, 10, 1, 1}) {
    double total = 1e-12;
    for (const Sample& sample : samples) total += sample.weight;
    std::vector<float> errors(samples.size());
    for (int channel = 0; channel < 3; ++channel) {
      Normal normal = firmness * (stiffness() + slope_prior);
      Vector pull = firmness * slope_prior * Vector(identity);
      for (const Sample& sample : samples) {
        const Blend row = blend(sample.reference, channel);
        for (const auto& [term, share] : row) {
          const double scaled = share * sample.weight / total;
          for (const auto& [other, other_share] : row) normal(term, other) += scaled * other_share;
          pull[term] += scaled * sample.photo[channel];
        }
      }
      coefficients_[channel] = normal.solve(pull, cv::DECOMP_SVD);
      for (std::size_t i = 0; i < samples.size(); ++i) {
        const float error = mapped(samples[i].reference, channel) - samples[i].photo[channel];
        errors[i] += error * error;
      }
    }
    const auto usual =
        static_cast<float>(median(cv::Mat1f(errors), cv::Mat1b(cv::Size(1, static_cast<int>(errors.size())), 255)));
    for (std::size_t i = 0; i < samples.size(); ++i) {
      samples[i].weight = samples[i].prior_weight / std::pow(1 + (errors[i] / ((5 * usual) + 1e-6F)), 2);
    }
  }
}

ColorCurves::Blend ColorCurves::blend(const cv::Vec3f& color, int channel) const {
  // Beyond the outer knots, the outer segments go on straight.
  const float position = (color[channel] - darkest_) / knot_spacing_;
  const int knot = std::clamp(cvFloor(position), 0, knots - 2);
  const float beyond = position - static_cast<float>(knot);
  return {{{knot, 1 - beyond},
           {knot + 1, beyond},
           {knots, color[(channel + 1) % 3] - color[channel]},
           {knots + 1, color[(channel + 2) % 3] - color[channel]}}};
}

float ColorCurves::mapped(const cv::Vec3f& color, int channel) const {
  float sum = 0;
  for (const auto& [term, share] : blend(color, channel)) sum += share * coefficients_[channel][term];
  return sum;
}

cv::Mat3f ColorCurves::operator()(const cv::Mat3f& colors) const {
  cv::Mat3f result = colors.clone();
  for (cv::Vec3f& color : std::span(result[0], result.total()))
    color = {mapped(color, 0), mapped(color, 1), mapped(color, 2)};
  return result;
}

}  // namespace refpaint
