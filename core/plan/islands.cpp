#include "core/plan/islands.h"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "core/imaging/view.h"

namespace refpaint {

cv::Mat1b Island::over(cv::Rect area) const {
  cv::Mat1b mask(area.size(), 0);
  pixels.copyTo(mask(bounds - area.tl()));
  return mask;
}

std::vector<Island> find_islands(const Selection& hole, cv::Size photo_size) {
  const int least_margin = std::max(40, std::max(photo_size.width, photo_size.height) / 25);
  const cv::Mat1b selected = hole.strength > 0;
  cv::Mat1i labels;
  cv::Mat1i boxes;
  cv::Mat centroids;
  const cv::Mat1b neighbourhoods = distance_to(selected) <= least_margin / 2.0;
  const int count = cv::connectedComponentsWithStats(neighbourhoods, labels, boxes, centroids);

  std::vector<Island> islands;
  for (int label = 1; label < count; ++label) {
    const cv::Rect box(boxes(label, cv::CC_STAT_LEFT), boxes(label, cv::CC_STAT_TOP), boxes(label, cv::CC_STAT_WIDTH),
                       boxes(label, cv::CC_STAT_HEIGHT));
    const cv::Mat1b pixels = (labels(box) == label) & selected(box);
    const cv::Rect tight = cv::boundingRect(pixels);
    const cv::Rect bounds = tight + box.tl() + hole.area.tl();
    const int margin = std::max(least_margin, cvRound(0.35 * std::sqrt(cv::countNonZero(pixels))));
    islands.push_back({bounds, pixels(tight), padded(bounds, margin) & cv::Rect({}, photo_size)});
  }
  return islands;
}

}  // namespace refpaint
