// Work at full size goes tile by tile: each step on a whole picture of camera size would cost more for its fresh
// memory than for its arithmetic.
#pragma once

#include <functional>
#include <opencv2/imgproc.hpp>

namespace refpaint {

// Calls `visit(tile)` for rectangles that cover `area`, on all threads. They do not depend on the threads' number.
void for_each_tile(cv::Rect area, const std::function<void(cv::Rect)>& visit, int most_side = 400);

// A picture of this size, of which `compute(around)` gives each tile with a margin, for its filters to reach into.
cv::Mat by_tiles(cv::Size size, int type, int margin, const std::function<cv::Mat(cv::Rect)>& compute);

// One part of what `image` would be at this larger size.
cv::Mat enlarged_part(const cv::Mat& image, cv::Size size, cv::Rect part, int interpolation = cv::INTER_LINEAR);

}  // namespace refpaint
