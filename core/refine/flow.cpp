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

cv::Mat1b contrast_bytes(const View& view) {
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
cv::Mat1f plausibility(const View& reference, const View& photo, const cv::Mat2f& flow, double tolerance) {
  const Agreement agreement(reference, displaced(photo, flow));
  cv::Mat1f likeness;
  cv::exp((agreement.correlation - 1) / tolerance, likeness);
  return likeness.mul(agreement.texture);
}

// Improves a guess to a fraction of a pixel.
Measurement measure(const View& reference, const View& photo, const cv::Mat2f& surfaces) {
  const cv::Mat2f guess = blurred(surfaces, 1.5);  // The steps between cells are not real.
  const View moved = displaced(photo, guess);
  const cv::Mat1b both = reference.known & moved.known;
  const cv::Mat1b from = contrast_bytes({reference.color, both});
  const cv::Mat1b to = contrast_bytes({moved.color, both});
  const cv::Mat2f rest = dense_flow(from, to);
  const cv::Mat2f flow = rest + displaced(guess, rest);
  cv::Mat1f consistency;
  cv::exp(squared_length(rest + displaced(dense_flow(to, from), rest)) / -0.5, consistency);
  return {flow, consistency.mul(plausibility(reference, photo, flow, 0.2))};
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
  const Cells cells = cut_into_cells(reference, 8);
  const cv::Mat2f flow = fit_surfaces(cells, found.flow, found.confidence);
  // Whole pixels tilt the surfaces, so those matches remain only where nothing finer is found.
  found.confidence *= 0.3;
  keep_better(found, measure(reference, photo, flow));
  return fit_surfaces(cells, found.flow, found.confidence);
}

}  // namespace

Alignment refine_alignment(const View& photo, const View& reference) {
  const cv::Size size = photo.size();
  // Dense inverse search needs room for its pyramid.
  if (std::min(size.width, size.height) < 64) return {cv::Mat2f(size, cv::Vec2f()), cv::Mat1b(size, 0)};

  const cv::Mat2f rough = resized_flow(rough_flow(resized(reference, size / 2), resized(photo, size / 2)), size);
  const Measurement fine = measure(reference, photo, rough);
  const Cells cells = cut_into_cells(reference, 10);
  const cv::Mat2f forward = fit_surfaces(cells, fine.flow, fine.confidence);
  return invert(forward, reference, photo);
}

}  // namespace refpaint
