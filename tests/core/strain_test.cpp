// Seeded random jobs, from file to file.
#include <dlfcn.h>
#include <gtest/gtest.h>

#include <csignal>
#include <opencv2/imgproc.hpp>

#include "core/error.h"
#include "core/imaging/blank.h"
#include "core/refine/epipolar.h"
#include "tests/support/pictures.h"
#include "tests/support/process.h"
#include "tools/image_file.h"
#include "tools/pairs/random_holes.h"

namespace refpaint {
namespace {

class AnyJob : public InScratchFolder, public testing::WithParamInterface<int> {
 protected:
  // Gray or colour, with or without alpha, in 8, 16 or 32 bits, all chosen by the seed.
  static ImageFile stored(const cv::Mat4f& pixels, const std::string& name) {
    using vips::VImage;
    VImage image = VImage::new_from_memory(pixels.data, pixels.total() * pixels.elemSize(), pixels.cols, pixels.rows, 4,
                                           VIPS_FORMAT_FLOAT);
    const int bands = 1 + (GetParam() % 4);
    if (bands < 4)
      image = bands == 2 ? image[1].bandjoin(image[3]) : image.extract_band(0, VImage::option()->set("n", bands));
    if (GetParam() % 3 == 0) image = (image * 255).cast(VIPS_FORMAT_UCHAR);
    if (GetParam() % 3 == 1) image = (image * 65535).cast(VIPS_FORMAT_USHORT);
    write_picture(name, image, 100);
    return {name, "the test"};
  }
};
INSTANTIATE_TEST_SUITE_P(Seeded, AnyJob, testing::Range(0, 12));

TEST_P(AnyJob, ChangesOnlyTheHoleIgnoresItAndIsFiniteOnAnyThreads) {
  cv::RNG random(GetParam() + 1);
  const cv::Mat4f scene = fixture("leuven-a");
  const auto any_part = [&] {
    return cv::Rect(cv::Point{random.uniform(180, 220), random.uniform(180, 220)},
                    cv::Size{random.uniform(20, 220), random.uniform(20, 220)});
  };
  const cv::Rect part = any_part();
  const cv::Rect other_part = any_part();
  const cv::Mat4f photo = scene(part).clone();
  Selection selection = random_hole(photo.size(), random);
  selection.strength = blurred(selection.strength, random.uniform(0.1, 2.0));
  const cv::Mat1b selected = selection.strength > 0;
  cv::Mat4f spoiled = photo.clone();
  spoiled.setTo(cv::Scalar(1, 0, 1, 1), selection.strength >= 0.999);
  Options options = strictly(Method::full);
  options.unmatched = Unmatched::invent;
  options.align = random.uniform(0, 2) == 0 ? Align::none : Align::automatic;

  const ImageFile other = stored(scene(other_part).clone(), "other.tif");
  const auto filled = [&](const Picture& picture, int threads) {
    cv::setNumThreads(threads);
    return shared_filler().fill(picture, selection, {{other, "", other_part.tl() - part.tl()}}, options);
  };
  ImageFile file = stored(photo, "photo.tif");
  const cv::Mat4f before = file.read(file.bounds());
  const Fill fill = filled(file, 1);
  EXPECT_TRUE(cv::checkRange(fill.layer));
  EXPECT_LT(largest_difference(fill.layer, filled(stored(spoiled, "spoiled.tif"), -1).layer), 1e-3);
  file.composite(fill);
  EXPECT_EQ(cv::norm(file.read(file.bounds()), before, cv::NORM_INF, ~selected), 0);
}

TEST(Strain, FlatInfiniteAndDegeneratePicturesGiveFiniteFills) {
  const cv::Mat4f flat(300, 400, cv::Vec4f(0.5F, 0.5F, 0.5F, 1));
  cv::Mat4f broken = fixture("graffiti-a");
  broken.rowRange(160, 165) = cv::Vec4f(INFINITY, 0, -INFINITY, 1);
  broken.colRange(225, 228) = cv::Vec4f(0, 0, 0, NAN);
  // Its features lie on one line, which fixes no homography.
  cv::Mat4f line = flat.clone();
  fixture("graffiti-a")(cv::Rect(0, 200, 400, 3)).copyTo(line.rowRange(150, 153));
  Options options;
  options.unmatched = Unmatched::invent;
  options.shadows = true;
  for (const cv::Mat4f& photo : {flat, broken, line}) {
    const Fill fill = fill_from(photo, box(hole), {photo, flat, cv::Mat4f(1, 1, cv::Vec4f::all(1))}, options);
    EXPECT_TRUE(cv::checkRange(fill.layer));
  }
}

// On about one such flow in a hundred, OpenCV's fit fails an assertion.
TEST(Strain, JitteryFlowsThatFitNoCameraAreDoubtedWithoutFailing) {
  cv::RNG random(1);
  for (int i = 0; i < 400; ++i) {
    cv::Mat2i moves(30, 40);
    random.fill(moves, cv::RNG::UNIFORM, -4, 5);
    Measurement measurement{moves, cv::Mat1f(moves.size(), 0.06F), {}};
    doubt_strays(measurement);
    ASSERT_TRUE(cv::checkRange(measurement.confidence, true, nullptr, 0, 0.061));
  }
}

TEST(Strain, WhatIsPastALimitIsRefusedBeforeAnyPixelIsRead) {
  struct Untouchable : Picture {
    [[nodiscard]] cv::Size size() const override { return {30'000, 30'000}; }
    [[nodiscard]] cv::Mat4f read(cv::Rect /*area*/) const override { throw std::logic_error("It was read."); }
  } const photo;
  EXPECT_THROW(shared_filler().fill(photo, {photo.bounds(), {}}, {}, {}), Error);
  EXPECT_THROW(shared_filler().fill(photo, box(hole), std::vector<Reference>(33, {photo, ""}), {}), Error);
}

// What a library would change to watch memory and signals.
auto hooks() {
  struct sigaction crash{};
  struct sigaction hang_up{};
  sigaction(SIGSEGV, nullptr, &crash);
  sigaction(SIGHUP, nullptr, &hang_up);
  return std::tuple(crash.sa_handler, hang_up.sa_handler, *static_cast<std::uint64_t*>(dlsym(RTLD_DEFAULT, "brk")));
}
const auto hooks_at_start = hooks();

TEST(Strain, LoadingTheNetworkLeavesTheHeapAndTheSignalsAlone) {
  fill_from(fixture("graffiti-a"), box(hole), {}, strictly(Method::full));
  EXPECT_EQ(hooks(), hooks_at_start);
}

TEST(Strain, AHoleOfManyTilesShowsNoneOfTheirBorders) {
  const cv::Mat4f photo = resized(fixture("leuven-a"), {1800, 1350});
  const cv::Rect large(450, 250, 900, 850);
  const cv::Mat4f reference = warped(photo, cv::Matx33d(1, 0.01, 7.3, -0.01, 1, 11.6, 0, 0, 1), photo.size());
  const cv::Mat1f error =
      length(merged(photo, fill_from(photo, box(large), {reference}, strictly(Method::full))) - photo)(large);
  for (const int axis : {0, 1}) {
    cv::Mat1f of_lines;
    cv::reduce(error, of_lines, axis, cv::REDUCE_AVG);
    EXPECT_LT(cv::norm(of_lines, cv::NORM_INF), 0.02);
    EXPECT_LT(cv::norm(of_lines, blurred(of_lines, 2), cv::NORM_INF), 0.005);
  }
}

TEST(Strain, AWireIsFilledInLengthsThatLeaveNoGap) {
  const cv::Mat4f photo = resized(fixture("leuven-a"), {2400, 900});
  Selection wire = box({{}, photo.size()}, 0);
  cv::line(wire.strength, {0, 200}, {2399, 700}, 1, 12);
  cv::Mat4f crossed = photo.clone();
  const Fill fill =
      fill_from(crossed.setTo(cv::Scalar(0, 0, 0, 1), wire.strength > 0), wire, {photo}, strictly(Method::align_only));
  EXPECT_EQ(fill.report.islands.size(), 4);
  EXPECT_LT(largest_difference(merged(crossed, fill), photo), 0.05);
}

TEST(Strain, BlankPicturesAreZeroInMemoryThatWasUsed) {
  cv::RNG random(1);
  for (int i = 0; i < 100; ++i) {
    cv::Mat image = blank({random.uniform(1, 300), random.uniform(1, 100)}, CV_8U);
    ASSERT_FALSE(cv::hasNonZero(image));
    image = 255;
  }
}

TEST(Strain, ManySmallIslandsShareTheirAlignment) {
  Selection dots = box({20, 20, 700, 520}, 0);
  for (int i = 0; i < 12 * 9; ++i) dots.strength(cv::Rect(60 * (i % 12), 60 * (i / 12), 5, 5)) = 1;
  const cv::Mat4f photo = fixture("leuven-a");
  const Fill fill = fill_from(photo, dots, {photo}, strictly(Method::align_only));
  ASSERT_EQ(fill.report.islands.size(), 12 * 9);
  for (const IslandReport& island : fill.report.islands) EXPECT_EQ(island.agreement, fill.report.islands[0].agreement);
  EXPECT_GT(psnr(merged(photo, fill), photo, dots.area), 50);
}

}  // namespace
}  // namespace refpaint
