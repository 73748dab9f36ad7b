#include "core/refine/flow.h"

#include <opencv2/imgproc.hpp>
#include <opencv2/video/tracking.hpp>

#include "core/imaging/agreement.h"
#include "core/refine/epipolar.h"
#include "core/refine/patch_search.h"
#include "core/refine/surfaces.h"
#include "core/refine/warp.h"

namespace refpaint {
namespace {

cv::Mat1b contrast_bytes(const Gray& view) {
  cv::Mat1b bytes;
  local_contrast(view, 4.0).convertTo(bytes, CV_8U, 50.0, 128);
  return bytes;
}

// Dense inverse search (Kroeger et al. 2016).
cv::Mat2f dense_flow(const cv::Mat1b& from, const cv::Mat1b& to) {
  const auto search = cv::DISOpticalFlow::create(cv::DISOpticalFlow::PRESET_MEDIUM);
  search->setFinestScale(0);
  search->setPatchStride(3);
  search->setGradientDescentIterations(12);
  search->setVariationalRefinementIterations(0);
  cv::Mat flow;
  search->calc(from, to, flow);
  return flow;
}

// High where the flow brings together texture that looks alike.
cv::Mat1f plausibility(const Gray& reference, const Gray& photo, const cv::Mat2f& flow, double tolerance) {
  const Agreement agreement(reference, displaced(photo, flow));
  cv::Mat1f likeness;
  cv::exp((agreement.correlation - 1) / tolerance, likeness);
  return likeness.mul(agreement.texture);
}

// Improves a guess to a fraction of a pixel.
Measurement measure(const Gray& reference, const Gray& photo, const cv::Mat2f& surfaces) {
  const cv::Mat2f guess = blurred(surfaces, 1.5);  // The steps between cells are not real.
  const Gray moved = displaced(photo, guess);
  const cv::Mat1b both = reference.known & moved.known;
  const cv::Mat1b from = contrast_bytes({reference.values, both});
  const cv::Mat1b to = contrast_bytes({moved.values, both});
  const cv::Mat2f rest = dense_flow(from, to);
  const cv::Mat2f flow = rest + displaced(guess, rest);
  cv::Mat1f consistency;
  cv::exp(squared_length(rest + displaced(dense_flow(to, from), rest)) / -0.5, consistency);
  return {flow, consistency.mul(plausibility(reference, photo, flow, 0.2)), {}};
}

void keep_better(Measurement& best, const Measurement& other) {
  const cv::Mat1b better = blurred(other.confidence - best.confidence, 2.0) > 0;
  other.flow.copyTo(best.flow, better);
  other.confidence.copyTo(best.confidence, better);
}

cv::Mat2f rough_flow(const View& reference, const View& photo) {
  Measurement found = search_patches(reference, photo);
  found.confidence = found.confidence.mul(plausibility(reference, photo, found.flow, 0.4));
  doubt_strays(found);
  Surfaces surfaces(cut_into_cells(reference, 8));
  surfaces.fit(found);
  const cv::Mat2f flow = surfaces.flow();
  // Whole pixels tilt the surfaces, so those matches remain only where nothing finer is found.
  found.confidence *= 0.3;
  keep_better(found, measure(reference, photo, flow));
  surfaces.fit(found);
  return surfaces.flow();
}

// What each pixel's own brightness says of a flow that is right to within about a pixel (Lucas and Kanade 1981).
Measurement measure_directly(const Gray& reference, const Gray& photo, const cv::Mat2f& flow) {
  const Gray moved = displaced(photo, flow);
  cv::Mat1b both = reference.known & moved.known;
  const cv::Mat1f from = blurred(local_contrast({reference.values, both}, 4), 0.7);
  const cv::Mat1f to = blurred(local_contrast({moved.values, both}, 4), 0.7);
  const cv::Mat1f change = to - from;
  cv::Mat1f dx;
  cv::Mat1f dy;
  cv::Sobel(from + to, dx, CV_32F, 1, 0, 1, 0.25);
  cv::Sobel(from + to, dy, CV_32F, 0, 1, 1, 0.25);
  cv::erode(both, both, cv::Mat1b::ones(3, 3));
  const cv::Mat1f noise = blurred(change.mul(change), 2) + 0.01;
  Measurement result{flow.clone(), cv::Mat1f(flow.size(), 0.0F), cv::Mat2f(flow.size(), cv::Vec2f())};
  for (int y = 0; y < flow.rows; ++y) {
    for (int x = 0; x < flow.cols; ++x) {
      const cv::Vec2f slope(dx(y, x), dy(y, x));
      const float steepness = slope.dot(slope);
      if (both(y, x) == 0 || steepness < 1e-6F) continue;
      result.flow(y, x) -= slope * (change(y, x) / steepness);
      result.across(y, x) = slope / std::sqrt(steepness);
      result.confidence(y, x) = steepness / ((noise(y, x) * (1 + (5 * noise(y, x)))) + (0.1F * steepness));
    }
  }
  return result;
}

}  // namespace

Alignment refine_alignment(const View& photo, const View& reference) {
  const cv::Size size = photo.size();
  // Dense inverse search needs room for its pyramid.
  if (std::min(size.width, size.height) < 64) return {cv::Mat2f(size, cv::Vec2f()), cv::Mat1b(size, 0)};

  const cv::Mat2f rough =
      enlarged_flow(rough_flow(resized(reference, size / 2), resized(photo, size / 2)), size, {{}, size});
  Measurement fine = measure(reference, photo, rough);
  Surfaces surfaces(cut_into_cells(reference, 10));
  surfaces.fit(fine);
  fine.confidence *= 0.3;  // Patches straddle edges, and now only hold what single pixels cannot.
  for (int round = 0; round < 2; ++round) surfaces.adjust({measure_directly(reference, photo, surfaces.flow()), fine});
  return invert(surfaces.flow(), reference, photo);
}

}  // namespace refpaint
