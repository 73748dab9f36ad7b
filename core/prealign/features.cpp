#include "core/prealign/features.h"

#include <algorithm>
#include <opencv2/features2d.hpp>
#include <opencv2/imgproc.hpp>

#include "core/imaging/agreement.h"
#include "core/imaging/view.h"
#include "core/parallel.h"

namespace refpaint {

namespace {

Features find_features(const Picture& picture, double search_pixels, int most_features) {
  const Frame frame = Frame::within(picture.bounds(), search_pixels);
  const View view = read_view(picture, frame);
  Features features{.points = {}, .descriptors = {}, .pixel = 1 / frame.scale()};
  if (std::min(frame.size.width, frame.size.height) < 16) return features;

  // Dark and washed-out shots get as many features as others.
  const cv::Mat1f brightness = view.gray();
  const double gain = 55 / overall_contrast(view);
  cv::Mat1b gray;
  brightness.convertTo(gray, CV_8U, gain, 120 - (gain * cv::mean(brightness, view.known)[0]));
  cv::Mat1b clear_of_holes;
  cv::erode(view.known, clear_of_holes, cv::Mat1b::ones(5, 5));

  std::vector<cv::KeyPoint> keypoints;
  cv::Mat descriptors;
  cv::SIFT::create(most_features, 3, 0.015)->detectAndCompute(gray, clear_of_holes, keypoints, descriptors);
  features.descriptors = descriptors;
  const cv::Matx33d picture_from_frame = frame.picture_from_frame();
  for (int i = 0; i < features.descriptors.rows; ++i) {
    // OpenCV's doubling of the picture shifts its points by a quarter of a pixel.
    features.points.push_back(transformed(picture_from_frame, keypoints[i].pt - cv::Point2f(0.25F, 0.25F)));
    // RootSIFT (Arandjelovic and Zisserman 2012).
    cv::Mat row = features.descriptors.row(i);
    cv::sqrt(row / std::max(cv::sum(row)[0], 1.0), row);
  }
  return features;
}

Matches match_features(const Features& photo, const Features& reference) {
  constexpr float most_distance_ratio = 0.85F;
  Matches matches{.pairs = {}, .pixel = reference.pixel};
  if (photo.points.empty() || reference.points.empty()) return matches;
  cv::Mat1f similarity;
  cv::gemm(photo.descriptors, reference.descriptors, 1, cv::noArray(), 0, similarity, cv::GEMM_2_T);
  cv::Mat1f best_for_reference;
  cv::reduce(similarity, best_for_reference, 0, cv::REDUCE_MAX);

  for (int i = 0; i < similarity.rows; ++i) {
    int nearest = 0;
    float best = 0;
    float second = 0;
    for (int j = 0; j < similarity.cols; ++j) {
      const float value = similarity(i, j);
      if (value <= second) continue;
      second = std::min(value, best);
      if (value > best) std::tie(best, nearest) = std::pair(value, j);
    }
    // Between unit vectors, the squared distance is 2 - 2 * similarity.
    const bool clear = 1 - best < most_distance_ratio * most_distance_ratio * (1 - second);
    if (!clear || best < best_for_reference(nearest)) continue;
    const Match match{photo.points[i], reference.points[nearest]};
    // A point with several orientations is still one piece of evidence.
    if (std::ranges::find(matches.pairs, match.photo, &Match::photo) == matches.pairs.end()) {
      matches.pairs.push_back(match);
    }
  }
  return matches;
}

}  // namespace

const Features& Landmarks::features(bool thorough) {
  std::optional<Features>& found = thorough ? thorough_ : quick_;
  if (!found) found = thorough ? find_features(*picture_, 400'000, 3000) : find_features(*picture_, 140'000, 1500);
  return *found;
}

Matches match_landmarks(Landmarks& photo, Landmarks& reference) {
  const auto match = [&](bool thorough) {
    auto of_reference = meanwhile([&] { return &reference.features(thorough); });
    const Features& of_photo = photo.features(thorough);
    return match_features(of_photo, *of_reference.get());
  };
  Matches quick = match(false);
  constexpr std::size_t plenty = 100;  // Unrelated pictures have about half as many.
  if (quick.pairs.size() >= plenty) return quick;
  return match(true);
}

}  // namespace refpaint
