// One test for each kind of scene that a fill has to get right. Most plant a known change in a real photo.
#include <gtest/gtest.h>

#include <opencv2/imgproc.hpp>

#include "core/light/color_curves.h"
#include "core/light/membrane.h"
#include "core/refine/warp.h"
#include "tests/support/pictures.h"
#include "tests/support/process.h"

namespace refpaint {
namespace {

cv::Mat4f filled(const cv::Mat4f& photo, const std::vector<cv::Mat4f>& references, cv::Rect area = hole,
                 const Options& options = strictly(Method::full)) {
  return merged(photo, fill_from(photo, box(area), references, options));
}

cv::Matx33d shift(double x, double y) { return {1, 0, x, 0, 1, y, 0, 0, 1}; }

cv::Matx33d turn_and_zoom(double degrees, double zoom) {
  cv::Mat matrix = cv::getRotationMatrix2D((hole.tl() + hole.br()) / 2, degrees, zoom);
  matrix.push_back(cv::Mat(cv::Matx13d(0, 0, 1)));
  return matrix;
}

TEST(RealPairs, AStrongChangeOfViewpoint) {
  const cv::Mat4f photo = fixture("graffiti-a");
  const cv::Mat4f result = filled(photo, {fixture("graffiti-b")});
  EXPECT_GT(psnr(result, photo, hole), 26);
  EXPECT_GT(detail(result, photo, hole), 0.85);
}

TEST(RealPairs, AStreetWithDepth) {
  const cv::Mat4f photo = fixture("leuven-a");
  const cv::Rect house(320, 200, 90, 110);
  EXPECT_GT(psnr(filled(photo, {fixture("leuven-b")}, house), photo, house),
            psnr(filled(photo, {}, house), photo, house) + 3);
}

TEST(HardMatches, AnyRotation) {
  const cv::Mat4f photo = fixture("leuven-a");
  for (const double degrees : {37, 90, 180}) {
    EXPECT_GT(psnr(filled(photo, {warped(photo, turn_and_zoom(degrees, 1), photo.size())}), photo, hole), 30)
        << degrees;
  }
}

TEST(HardMatches, AFourfoldZoomEitherWay) {
  const cv::Mat4f photo = fixture("leuven-a");
  const cv::Mat4f close = warped(photo, shift(100, 55) * turn_and_zoom(0, 4), photo.size());
  EXPECT_GT(psnr(filled(photo, {close}), photo, hole), 27);
  EXPECT_GT(psnr(filled(close, {photo}), close, hole), 30);
}

TEST(HardMatches, ASmallOrDarkOrBlurredReference) {
  const cv::Mat4f photo = fixture("leuven-a");
  cv::Mat4f dark;
  cv::multiply(photo, cv::Scalar(0.12, 0.12, 0.12, 1), dark);
  const cv::Mat4f in_8_bits = cv::Mat4f(cv::Mat4b(cv::Mat4f(dark * 255))) / 255;
  EXPECT_GT(psnr(filled(photo, {in_8_bits}), photo, hole), 32);
  EXPECT_GT(psnr(filled(photo, {resized(photo, photo.size() / 4)}), photo, hole), 21);
  EXPECT_GT(psnr(filled(photo, {blurred(photo, 2.5)}), photo, hole), 21);
}

TEST(HardMatches, RepeatedWindows) {
  cv::Mat4f facade;
  cv::repeat(fixture("leuven-a")(cv::Rect(230, 200, 60, 70)), 7, 10, facade);
  const cv::Mat4f unique = fixture("graffiti-a");
  unique.rowRange(0, 60).copyTo(facade(cv::Rect(0, 0, unique.cols, 60)));
  unique(cv::Rect(200, 200, 30, 30)).copyTo(facade(cv::Rect(260, 210, 30, 30)));  // Only the right window has this.
  EXPECT_GT(psnr(filled(facade, {warped(facade, shift(41, 9), facade.size())}), facade, hole), 30);
}

TEST(HardMatches, AHoleOverHalfThePhoto) {
  const cv::Mat4f photo = fixture("leuven-a");
  const cv::Rect half(0, 0, photo.cols / 2, photo.rows);
  const cv::Mat4f reference = warped(photo, shift(60, 60) * turn_and_zoom(3, 1), photo.size() + cv::Size(120, 120));
  EXPECT_GT(psnr(filled(photo, {reference}, half), photo, half), 28);
}

TEST(HardMatches, APlacementByHandIsRefinedAndNotReplaced) {
  // The reference holds the scene twice. The copy where the user placed it is marked inside the hole.
  const cv::Mat4f photo = fixture("graffiti-a");
  cv::Mat4f marked = photo.clone();
  marked(padded(hole, -30)) = cv::Vec4f(0.6F, 0.6F, 0.6F, 1);
  cv::Mat4f reference;
  cv::hconcat(warped(marked, shift(5, -4) * turn_and_zoom(1, 1), photo.size()), photo, reference);
  Options options = strictly(Method::align_only);
  options.align = Align::none;
  EXPECT_GT(psnr(filled(photo, {reference}, hole, options), marked, hole), 30);
}

TEST(HardMatches, APlacementByHandNeedsNoTexture) {
  cv::RNG random(1);
  const auto grainy_sky = [&] {
    cv::Mat4f sky(400, 500);
    random.fill(sky, cv::RNG::NORMAL, cv::Scalar(0.5, 0.6, 0.9, 1), cv::Scalar(0.01, 0.01, 0.01, 0));
    return sky;
  };
  Options options = strictly(Method::align_only);
  options.align = Align::none;
  EXPECT_GT(fill_from(grainy_sky(), box(hole), {grainy_sky()}, options).report.islands.at(0).real, 0.9);
}

// A textured post before a wall, which moves against the wall by `offset`.
cv::Mat4f post_before_wall(cv::Rect post, int offset) {
  cv::Mat4f scene;
  cv::multiply(fixture("leuven-a"), cv::Scalar(0.7, 0.7, 0.7, 1), scene);
  cv::add(fixture("graffiti-a")(post) * 0.6, cv::Scalar(0.4, 0.2, 0, 0.4), scene(post + cv::Point(offset, 0)));
  return scene;
}

TEST(Parallax, APostThatCrossesTheHoleStaysInItsPlace) {
  const cv::Rect post(262, 0, 30, 440);
  const cv::Mat4f photo = post_before_wall(post, 0);
  for (const int offset : {14, -25}) {
    const cv::Mat4f result = filled(photo, {post_before_wall(post, offset)});
    EXPECT_GT(psnr(result, photo, post & hole), 26) << offset;
    EXPECT_GT(psnr(result, photo, hole), 23) << offset;
  }
}

TEST(Parallax, ASurfaceWhollyInsideTheHoleKeepsItsShape) {
  const cv::Rect sign(260, 205, 30, 40);
  const cv::Mat4f reference = post_before_wall(sign, 6);
  EXPECT_GT(psnr(filled(post_before_wall(sign, 0), {reference}), reference, hole), 32);
}

TEST(Parallax, ASmoothReliefIsFollowedToAFractionOfAPixel) {
  const cv::Mat4f photo = fixture("leuven-a");
  cv::Mat2f relief(photo.size());
  relief.forEach([](cv::Vec2f& move, const int* at) { move = cv::Vec2d(4 * std::sin((at[0] + at[1]) / 110.0), 0); });
  EXPECT_GT(psnr(filled(photo, {displaced(photo, relief)}, hole, strictly(Method::align_only)), photo, hole), 32);
}

TEST(Light, ExposureBalanceToneAndVignettingAreMatched) {
  const cv::Mat4f photo = fixture("leuven-a");
  cv::Mat4f reference;
  cv::pow(photo, 1.5, reference);
  reference.forEach([](cv::Vec4f& pixel, const int* at) {
    const auto falloff = static_cast<float>(1 - (std::pow(std::hypot(at[0] - 280, at[1] - 375) / 470, 2) / 2));
    pixel = pixel.mul({0.8F * falloff, 0.65F * falloff, 0.5F * falloff, 1});
  });
  const cv::Mat4f result = filled(photo, {reference});
  EXPECT_GT(psnr(result, photo, hole), 35);
  EXPECT_NEAR(detail(result, photo, hole), 1, 0.06);

  Options options = strictly(Method::full);
  options.match_colors = false;
  EXPECT_GT(psnr(filled(photo, {reference}, hole, options), reference, hole), 35);
}

TEST(Light, IsLeftAloneWhereItAgreesThoughSomeoneStandsAtTheRim) {
  const cv::Mat4f scene = fixture("leuven-a");
  cv::Mat4f photo = scene.clone();
  fixture("graffiti-a")(cv::Rect(0, 0, 30, 90)).convertTo(photo(cv::Rect(hole.br().x, 180, 30, 90)), -1, 0.3, 0.7);
  EXPECT_GT(psnr(filled(photo, {scene}, hole, strictly(Method::align_only)), scene, hole), 36);
}

TEST(Light, SomeoneBesideTheHoleInTheReferenceLeavesNoStain) {
  const cv::Mat4f photo = load_pixels(source_file("data/examples/walk-photo.jpg"));
  const cv::Mat4f reference = load_pixels(source_file("data/examples/walk-reference.jpg"));
  const cv::Rect beside_him(506, 225, 26, 70);
  const cv::Mat4f result = filled(photo, {reference}, {455, 193, 79, 105});
  EXPECT_NEAR(cv::mean(result(beside_him))[1], cv::mean(reference(beside_him))[1], 0.025);
}

TEST(Light, PassersByDoNotBendTheCurves) {
  // Only they are dark, so nothing else says what becomes of black.
  const View scene{colors_of((fixture("graffiti-a") * 0.3) + cv::Scalar::all(0.6)),
                   cv::Mat1b(fixture("graffiti-a").size(), 255)};
  const View crowded{scene.color.clone(), scene.known};
  for (int x = 20; x < 500; x += 100) crowded.color(cv::Rect(x, 100, 30, 150)) = cv::Vec3f::all(0.05F);
  const cv::Mat3f black(1, 1, cv::Vec3f::all(0.05F));
  EXPECT_NEAR(ColorCurves(scene, crowded, as_weight(scene.known))(black)(0)[1], 0.05, 0.04);
}

TEST(Light, EachColorMayChangeInItsOwnWay) {
  // The sun has come out on the lawn, and not on the wall beside it.
  const cv::Rect lawn(0, 0, 100, 200);
  View reference{cv::Mat3f(200, 200, cv::Vec3f(0.6F, 0.3F, 0.2F)), cv::Mat1b(200, 200, 255)};
  reference.color(lawn) = cv::Vec3f(0.2F, 0.5F, 0.1F);
  View photo{reference.color.clone(), reference.known.clone()};
  photo.color(lawn) += cv::Scalar::all(0.06);
  photo.known(cv::Rect(50, 50, 100, 100)) = 0;
  const cv::Mat3f change = membrane(photo, reference);
  // One smooth membrane would spread the step over the whole hole. At least half of it is to stay at the edge.
  EXPECT_GT(change(100, 94)[1] - change(100, 105)[1], 0.03);
}

TEST(Light, ASharperReferenceIsSoftened) {
  const cv::Mat4f sharp = fixture("leuven-a");
  const cv::Mat4f photo = blurred(sharp, 1.2);
  EXPECT_NEAR(detail(filled(photo, {sharp}), photo, hole), 1, 0.2);
}

TEST(Texture, IsSharpWithoutAReferenceInTheMiddleAndInACorner) {
  const cv::Mat4f photo = fixture("leuven-a");
  for (const cv::Rect area : {hole, cv::Rect(0, photo.rows - 90, 110, 90)}) {
    const cv::Mat4f result = filled(photo, {}, area);
    EXPECT_GT(detail(result, photo, area), 0.5) << area;
    EXPECT_GT(psnr(result, photo, area), 14) << area;
  }
}

TEST(Texture, AStraightEdgeRunsOnThroughTheHole) {
  cv::Mat4f photo = fixture("graffiti-a") * 0.1;
  photo.colRange(0, 275) += cv::Scalar(0.1, 0.1, 0.1, 0.9);
  photo.colRange(275, photo.cols) += cv::Scalar(0.7, 0.7, 0.7, 0.9);
  EXPECT_GT(psnr(filled(photo, {}), photo, hole), 19);
}

TEST(Confidence, FallsAsTheErrorRises) {
  const cv::Mat4f photo = fixture("leuven-a");
  const auto confidence = [&](const std::vector<cv::Mat4f>& references) {
    return fill_from(photo, box(hole), references, strictly(Method::full)).report.islands.at(0).confidence;
  };
  const double from_a_blurred_shot = confidence({blurred(photo, 1.5)});
  EXPECT_GT(confidence({photo}), from_a_blurred_shot);
  EXPECT_GT(from_a_blurred_shot, confidence({}));
}

TEST(Texture, FillsTheTransparentCornersOfARotatedPhoto) {
  const cv::Mat4f scene = fixture("leuven-a");
  const cv::Rect crop(100, 100, 400, 300);
  const cv::Mat4f truth = warped(scene, shift(-crop.x, -crop.y) * turn_and_zoom(8, 1), crop.size());
  cv::Mat1f alpha;
  cv::warpPerspective(cv::Mat1f(crop.size(), 1), alpha, turn_and_zoom(8, 1), crop.size(), cv::INTER_NEAREST);
  const cv::Mat4f photo = weighted(truth, alpha);
  const Selection corners{{{}, crop.size()}, 1 - alpha};
  const cv::Mat4f result = merged(photo, fill_from(photo, corners, {}, strictly(Method::full)));
  EXPECT_NEAR(cv::mean(result, alpha == 0)[3], 1, 1e-6);
  EXPECT_NEAR(cv::mean(result, alpha == 0)[1], cv::mean(truth, alpha == 0)[1], 0.08);  // No black bleeds in.
}

TEST(Texture, HasDetailAllOverALargeHole) {
  const cv::Mat4f lawn = load_pixels(source_file("data/examples/walk-photo.jpg"));
  const cv::Rect area(60, 330, 200, 140);
  EXPECT_GT(detail(filled(lawn, {}, area), lawn, padded(area, -45)), 0.6);
}

TEST(NetworkOnly, BeatsItselfWhenGivenAnAlignedReference) {
  const cv::Mat4f photo = fixture("leuven-a");
  const auto score = [&](const cv::Mat4f& reference) {
    return psnr(filled(photo, {reference}, hole, strictly(Method::network_only)), photo, hole);
  };
  EXPECT_GT(score(photo), score(cv::Mat4f(photo.size(), cv::Vec4f(0, 0, 0, 1))) + 3);
}

}  // namespace
}  // namespace refpaint
