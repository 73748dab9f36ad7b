#include "core/compose/strangers.h"

#include <opencv2/imgproc.hpp>

#include "core/imaging/agreement.h"
#include "core/imaging/graph_cut.h"
#include "core/imaging/palette.h"
#include "core/imaging/smooth_fill.h"

namespace refpaint {
namespace {

// What the two views tell of each other around the hole.
struct Sighting {
  cv::Mat1b agreed;   // Both show the scene.
  cv::Mat1b strange;  // The reference shows something else.
};

// What is no more than `gap` pixels from the hole touches it.
Sighting compare_around(const View& photo, const View& reference, const cv::Mat1b& hole, double gap) {
  const cv::Mat1b both = photo.known & reference.known;
  const cv::Mat1f difference = length(photo.color - reference.color);
  const double usual = median(difference, both);
  const double clearly = 0.08 + (3 * usual);
  const cv::Mat1b agreed = both & (difference < clearly / 2);

  // A thing has an outline only in the view that shows it.
  const auto edges = [](const cv::Mat& image) {
    cv::Mat result;
    cv::morphologyEx(image, result, cv::MORPH_GRADIENT, cv::Mat1b::ones(3, 3));
    return result;
  };
  const cv::Mat1b outline = edges(both & ~agreed) & (distance_to(~both) > 2);
  const cv::Mat1f own_outline =
      smooth_fill(length(edges(reference.color)) - length(edges(photo.color)), 0.05 * as_weight(outline));
  // Where the texture is the same, only the light has changed.
  const cv::Mat1b other_texture = Agreement(photo, reference).correlation < 0.7;
  cv::Mat1b strange = both & (novelty(reference, photo, 4) > clearly) & (own_outline > 0) & other_texture;
  cv::morphologyEx(strange, strange, cv::MORPH_OPEN, cv::Mat1b::ones(3, 3));
  strange = touching(strange, distance_to(hole) <= gap);
  if (cv::countNonZero(strange) < 20) strange = 0;
  return {agreed, strange};
}

// Clothes differ from a scene more in hue than in brightness.
cv::Mat3f with_strong_hues(const cv::Mat3f& colors) {
  cv::Mat3f result;
  cv::transform(colors, result, (2.5F * cv::Matx33f::eye()) - cv::Matx33f::all((2.5F - 1) / 3));
  return result;
}

// Colours, and how far each is from those that the scene has near it.
struct Oddness {
  Oddness(cv::Mat3f pixels, const cv::Mat1b& agreed) : colors(std::move(pixels)), from_scene(colors.size(), FLT_MAX) {
    const Palette scene(colors, agreed, 16);
    odd = 0.04 + std::sqrt(scene.spread);
    const cv::Mat1f nearest = scene.distance(colors);
    const cv::Mat1f to_any = distance_to(agreed);
    const double color_per_pixel = 0.5 / std::sqrt(colors.total());
    for (const cv::Vec3f& centre : scene.centres) {
      const cv::Mat1f apart = length(colors - cv::Scalar(centre));
      from_scene = cv::min(from_scene, apart + (color_per_pixel * (distance_to(agreed & (apart <= nearest)) - to_any)));
    }
  }

  // How much likelier each colour is for the scene than for a stranger, from about 1 to -2. A stranger has the
  // colours that were seen of it, and any that are odd.
  [[nodiscard]] cv::Mat1f sign_of_scene(const cv::Mat1b& strange) const {
    const cv::Mat1f from_stranger = cv::min(Palette(colors, strange, 5).distance(colors) + (0.3 * odd), odd);
    return cv::max((from_stranger - from_scene) / odd, -2);
  }

  cv::Mat3f colors;
  cv::Mat1f from_scene;
  double odd;
};

// About a hand's breadth, for people of this size.
double allowance(const cv::Mat1b& strangers) {
  return std::min(1 + (0.1 * std::sqrt(cv::countNonZero(strangers))), 7.0);
}

// What meets the rim where both views agree goes on outside, and so is part of the scene.
cv::Mat1b without_leaks(const cv::Mat1b& found, const Sighting& seen, const cv::Mat1b& hole) {
  const cv::Mat1f from_sighting = distance_to(seen.strange);
  const cv::Mat1b leaks = found & hole & (distance_to(seen.agreed) < 2) & (from_sighting > 2 * allowance(found));
  if (cv::countNonZero(leaks) < 12) return found;
  return found & (from_sighting < 0.7 * distance_to(leaks));
}

cv::Mat1b follow(const View& reference, const Sighting& seen, const cv::Mat1b& hole) {
  const cv::Mat3f colors = with_strong_hues(reference.color);
  const Oddness sharp(colors, seen.agreed);
  // Blurred, a black coat is unlike a scene that has only black lines.
  const Oddness soft(blurred(colors, 2.5), seen.agreed);
  const auto outline = [&](cv::Point a, cv::Point b) {
    const auto cost = static_cast<float>(0.3 + (3 * std::exp(-cv::norm(colors(a) - colors(b)) / 0.06)));
    return PairCosts{.first_only = cost, .second_only = cost};
  };
  cv::Mat1b found = seen.strange;
  // The second round knows the colours that the first has found.
  for (int round = 0; round < 2; ++round) {
    cv::Mat1f cost = cv::min(sharp.sign_of_scene(found), soft.sign_of_scene(found) + 0.2);
    const cv::Mat1b cut = cheapest_mask(cost.setTo(2, seen.agreed | ~reference.known).setTo(-10, found), outline);
    // A gap, as at a collar or a belt of the scene's colour, does not end a person.
    const cv::Mat1b joined = cut & touching(distance_to(cut) <= allowance(touching(cut, found)), found);
    found = without_leaks(joined, seen, hole);
  }
  return found;
}

}  // namespace

cv::Mat1b find_strangers(const View& photo, const View& reference, const cv::Mat1b& hole) {
  const cv::Size size = Frame::within({{}, photo.size()}, 40'000).size;
  const View small = resized(reference, size);
  const cv::Mat1b small_hole = resized(hole, size) > 0;
  const Sighting seen = compare_around(resized(photo, size), small, small_hole, 2.5);
  if (cv::countNonZero(seen.strange) == 0 || cv::countNonZero(seen.agreed) == 0) return {photo.size(), 0};
  const cv::Mat1b found = follow(small, seen, small_hole);
  // Hair and blur lie beyond the outline.
  return resized(cv::Mat1b(distance_to(found) <= allowance(found)), photo.size()) > 127;
}

cv::Mat1b find_bystanders(const View& photo, const View& reference, const cv::Mat1b& hole) {
  constexpr double gap = 6;  // At the very rim, the membrane has brought the reference nearer to them.
  // NOLINTNEXTLINE(readability-suspicious-call-argument)
  const Sighting seen = compare_around(reference, photo, hole, gap);
  if (!cv::hasNonZero(seen.strange)) return {photo.size(), 0};
  cv::Mat1b bodies;
  cv::morphologyEx(photo.known & reference.known & ~seen.agreed, bodies, cv::MORPH_OPEN, cv::Mat1b::ones(3, 3));
  bodies = touching(bodies, seen.strange);
  // A patch of light has the same texture in both.
  if (Agreement(photo, reference).score(as_weight(bodies)) > 0.5) return {photo.size(), 0};
  return distance_to(bodies) <= 3;
}

}  // namespace refpaint
