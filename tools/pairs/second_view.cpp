#include "tools/pairs/second_view.h"

#include <opencv2/imgproc.hpp>

#include "core/imaging/palette.h"
#include "core/imaging/view.h"

namespace refpaint {
namespace {

// Smooth noise with about this many bumps along a side.
cv::Mat bumps(cv::Size size, int count, int type, double deviation, cv::RNG& random) {
  cv::Mat coarse(count, count, type);
  random.fill(coarse, cv::RNG::NORMAL, 0, deviation);
  return resized(coarse, size);
}

// Masks of things of like colour, which stand in for surfaces at one depth.
std::vector<cv::Mat1f> layers_of(const cv::Mat4f& photo, cv::RNG& random) {
  const cv::Mat3f colors =
      colors_of(blurred(resized(photo, Frame::within({{}, photo.size()}, 60'000).size), random.uniform(0.7, 3.0)));
  const Palette palette(colors, cv::Mat1b(colors.size(), 255), random.uniform(2, 5));
  const cv::Mat1f nearest = palette.distance(colors);
  std::vector<cv::Mat1f> layers;
  for (int label = 1; label < std::ssize(palette.centres); ++label) {
    cv::Mat1b mask;
    cv::medianBlur(length(colors - cv::Scalar(palette.centres[label])) <= nearest, mask,
                   (2 * random.uniform(1, 6)) + 1);
    layers.emplace_back(clamped((3 * resized(as_weight(mask), photo.size())) - 1));
  }
  return layers;
}

}  // namespace

cv::Mat4f relit(const cv::Mat4f& shot, cv::RNG& random) {
  if (random.uniform(0, 2) == 0) return shot;
  cv::Mat1f brightness = bumps(shot.size(), random.uniform(2, 8), CV_32F, random.uniform(0.02, 0.2), random);
  if (random.uniform(0, 3) == 0) {
    const cv::Mat1f shade = as_weight(bumps(shot.size(), random.uniform(4, 20), CV_32F, 1, random) > 0.4);
    brightness -= random.uniform(0.1, 0.6) * blurred(shade, random.uniform(1.0, 6.0));
  }
  cv::exp(brightness, brightness);
  const cv::Scalar exposure =
      cv::Scalar{random.uniform(0.9, 1.1), 1, random.uniform(0.9, 1.1)} * random.uniform(0.5, 1.4);
  cv::Mat4f pixels;
  cv::pow(cv::max(shot, 0), random.uniform(0.7, 1.4), pixels);
  cv::multiply(weighted(pixels, brightness), exposure, pixels);
  pixels = cv::min(pixels, 1);
  cv::mixChannels(shot, pixels, {3, 3});
  return pixels;
}

cv::Mat4f synthetic_view(const cv::Mat4f& photo, cv::RNG& random) {
  const cv::Size size = photo.size();
  const double side = std::sqrt(size.area());
  const cv::Point2f centre = cv::Point2f(size) / 2;
  const cv::Matx23d camera = cv::getRotationMatrix2D(centre, random.gaussian(4), std::exp(random.gaussian(0.1)));
  const cv::Vec2d baseline = cv::Vec2d{random.gaussian(1), random.gaussian(0.4)} * (side * random.uniform(0.002, 0.02));
  const auto seen = [&](const cv::Mat4f& layer, double nearness) {
    const cv::Mat1f relief = bumps(size, random.uniform(2, 10), CV_32F, 0.4, random) + nearness;
    cv::Mat2f map(size);
    map.forEach([&](cv::Vec2f& from, const int* at) {
      from = (camera * cv::Vec3d(at[1], at[0], 1)) + (baseline * relief(at[0], at[1]));
    });
    cv::Mat4f moved;
    cv::remap(layer, moved, map, cv::noArray(), cv::INTER_CUBIC);
    return moved;
  };

  cv::Mat4f view = seen(photo, 0);
  double nearness = 0;
  for (const cv::Mat1f& mask : layers_of(photo, random)) {
    const cv::Mat4f layer = seen(weighted(photo, mask), nearness += random.uniform(0.1, 0.8));
    cv::Mat1f cover;
    cv::extractChannel(layer, cover, 3);
    view = layer + weighted(view, 1 - cover);
  }
  cv::Mat4f grain(size);
  random.fill(grain, cv::RNG::NORMAL, cv::Scalar(), cv::Scalar(1, 1, 1, 0) * random.uniform(0.0, 0.012));
  return blurred(view, 0.2 + std::abs(random.gaussian(0.5))) + grain;
}

}  // namespace refpaint
