#include "core/imaging/palette.h"

#include <algorithm>

#include "core/imaging/view.h"

namespace refpaint {

Palette::Palette(const cv::Mat3f& picture, const cv::Mat1b& region, int most) {
  std::vector<cv::Point> pixels;
  cv::findNonZero(region, pixels);
  if (pixels.empty()) return;
  cv::Mat1f colors;
  for (std::size_t i = 0; i < pixels.size(); i += 1 + (pixels.size() / 3000))
    colors.push_back(cv::Mat(picture(pixels[i]).t()));
  if (colors.rows == 1) colors.push_back(colors.clone());  // OpenCV would take one row for three samples.
  cv::theRNG() = cv::RNG();                                // k-means draws from this.
  cv::Mat labels;
  cv::Mat found;
  spread = cv::kmeans(colors, std::min(most, colors.rows), labels, {cv::TermCriteria::COUNT, 5, 0}, 1,
                      cv::KMEANS_PP_CENTERS, found) /
           colors.rows;
  found.reshape(3).copyTo(centres);
}

cv::Mat1f Palette::distance(const cv::Mat3f& picture) const {
  cv::Mat1f least(picture.size(), FLT_MAX);
  for (const cv::Vec3f& centre : centres) least = cv::min(least, length(picture - cv::Scalar(centre)));
  return least;
}

}  // namespace refpaint
