#include "core/imaging/tiles.h"

#include "core/imaging/view.h"
#include "core/parallel.h"

namespace refpaint {

void for_each_tile(cv::Rect area, const std::function<void(cv::Rect)>& visit, int most_side) {
  const cv::Size grid((area.width + most_side - 1) / most_side, (area.height + most_side - 1) / most_side);
  const auto corner = [&](int column, int row) {
    return area.tl() + cv::Point(area.width * column / grid.width, area.height * row / grid.height);
  };
  for_each_index(grid.area(), [&](int i) {
    const auto [row, column] = std::div(i, grid.width);
    visit({corner(column, row), corner(column + 1, row + 1)});
  });
}

cv::Mat by_tiles(cv::Size size, int type, int margin, const std::function<cv::Mat(cv::Rect)>& compute) {
  const cv::Rect whole({}, size);
  const cv::Mat result(size, type);
  for_each_tile(whole, [&](cv::Rect tile) {
    const cv::Rect around = padded(tile, margin) & whole;
    compute(around)(tile - around.tl()).copyTo(result(tile));
  });
  return result;
}

cv::Mat enlarged_part(const cv::Mat& image, cv::Size size, cv::Rect part, int interpolation) {
  if (image.size() == size) return image(part).clone();
  const cv::Matx33d image_from_part =
      Frame{{{}, image.size()}, size}.picture_from_frame() * Frame::full_size(part).picture_from_frame();
  cv::Mat result;
  cv::warpAffine(image, result, image_from_part.get_minor<2, 3>(0, 0), part.size(),
                 interpolation | cv::WARP_INVERSE_MAP, cv::BORDER_REPLICATE);
  return result;
}

}  // namespace refpaint
