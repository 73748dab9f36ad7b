// What every fill promises, whatever the pictures.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "core/error.h"
#include "tests/support/pictures.h"

namespace refpaint {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

class EachMethod : public testing::TestWithParam<Method> {};
INSTANTIATE_TEST_SUITE_P(Fill, EachMethod, testing::Values(Method::full, Method::align_only, Method::network_only));

TEST_P(EachMethod, IgnoresWhatIsInTheHoleAndRepeatsItself) {
  const cv::Mat4f photo = fixture("graffiti-a");
  cv::Mat4f spoiled = photo.clone();
  cv::RNG(1).fill(spoiled(hole), cv::RNG::UNIFORM, 0, 1);
  const auto layer = [&](const cv::Mat4f& pixels) {
    return fill_from(pixels, box(hole), {fixture("graffiti-b")}, strictly(GetParam())).layer;
  };
  EXPECT_EQ(largest_difference(layer(photo), layer(spoiled)), 0);
}

TEST_P(EachMethod, IsFiniteAndOpaqueForAnySizeAndSelection) {
  const cv::Mat4f scene = fixture("leuven-a");
  cv::RNG random(7);
  Options options = strictly(GetParam());
  options.unmatched = Unmatched::invent;
  for (const cv::Size size : {cv::Size(1, 1), {1, 90}, {200, 3}, {17, 31}, {70, 66}, {190, 130}}) {
    cv::Mat4f photo = scene(cv::Rect({300, 200}, size)).clone();
    const cv::Mat4f reference = scene(cv::Rect({302, 201}, size));
    photo(random.uniform(0, size.height), random.uniform(0, size.width))[1] = NAN;
    const cv::Point corner{random.uniform(0, size.width), random.uniform(0, size.height)};
    for (const cv::Rect area : {cv::Rect(corner, cv::Size(1, 1)), padded({corner, size / 3}, 2), {{}, size}}) {
      SCOPED_TRACE(testing::Message() << size << area);
      const Fill result = fill_from(photo, box(area), {reference}, options);
      cv::Mat1f alpha;
      cv::extractChannel(result.layer, alpha, 3);
      EXPECT_TRUE(cv::checkRange(result.layer));
      EXPECT_EQ(cv::countNonZero((alpha == 1) & (result.mask.strength > 0)), (area & cv::Rect({}, size)).area());
    }
  }
}

TEST(Fill, DoesNotDependOnTheNumberOfThreads) {
  const auto layer = [](int threads, const std::vector<cv::Mat4f>& references) {
    cv::setNumThreads(threads);
    return fill_from(fixture("leuven-a"), box(hole), references, strictly(Method::align_only)).layer;
  };
  EXPECT_LT(largest_difference(layer(1, {fixture("leuven-b")}), layer(-1, {fixture("leuven-b")})), 1e-3);
  EXPECT_LT(largest_difference(layer(1, {}), layer(-1, {})), 1e-3);
}

TEST(Fill, GrowsByADiscAndKeepsTheFeather) {
  Selection selection = box({100, 100, 21, 21}, 0.25F);
  selection.strength(10, 10) = 1;
  Options options = strictly(Method::align_only);
  options.grow = 5;
  const cv::Mat4f photo = fixture("leuven-a");
  const cv::Mat1f mask = fill_from(photo, selection, {}, options).mask.over({{}, photo.size()});
  EXPECT_EQ(mask(110, 115), 1);
  EXPECT_EQ(mask(114, 113), 1);
  EXPECT_EQ(mask(115, 115), 0.25);
  EXPECT_EQ(mask(95, 110), 0.25);
  EXPECT_EQ(mask(94, 110), 0);
  EXPECT_EQ(mask(95, 95), 0);
  EXPECT_EQ(Options().grow_pixels(4000), 16);
}

TEST(Fill, NeitherUsesNorFillsUnselectedTransparency) {
  const auto beside_transparent = [](const cv::Vec4f& hidden_color) {
    cv::Mat4f photo = fixture("leuven-a");
    photo.colRange(hole.br().x, photo.cols) = hidden_color;
    Options options;
    options.method = Method::align_only;
    return fill_from(photo, box(hole), {}, options);
  };
  const Fill result = beside_transparent({1, 0, 0, 0});
  EXPECT_EQ(largest_difference(result.layer, beside_transparent({0, 1, 1, 0}).layer), 0);
  EXPECT_EQ(cv::countNonZero(result.mask.over({hole.br().x, 0, 100, 500})), 0);
  EXPECT_EQ(result.mask.over({hole.x - 3, 200, 1, 1})(0), 1);
}

TEST(Fill, NeverUsesWhatIsTransparentInAReference) {
  const cv::Mat4f photo = fixture("leuven-a");
  const auto with_gap = [&](const cv::Vec4f& hidden_color) {
    cv::Mat4f reference = photo.clone();
    reference(cv::Rect(200, 150, 75, 150)) = hidden_color;
    return fill_from(photo, box(hole), {reference}, strictly(Method::full));
  };
  const Fill result = with_gap({1, 0, 1, 0});
  EXPECT_EQ(largest_difference(result.layer, with_gap({0, 1, 0, 0}).layer), 0);
  EXPECT_NEAR(result.report.islands.at(0).real, 0.5, 0.06);
}

TEST(Fill, TakesWhatOneReferenceLacksFromAnother) {
  const cv::Mat4f photo = fixture("leuven-a");
  cv::Mat4f left = photo.clone();
  left.colRange(280, left.cols) = cv::Vec4f();
  cv::Mat4f right = photo.clone();
  right.colRange(0, 270) = cv::Vec4f();
  const Fill result = fill_from(photo, box(hole), {fixture("graffiti-a"), left, right}, strictly(Method::align_only));
  EXPECT_GT(psnr(merged(photo, result), photo, hole), 35);
}

TEST(Fill, RefusesAReferenceOfAnotherScene) {
  const cv::Mat4f photo = fixture("leuven-a");
  Options options = strictly(Method::full);
  const auto with_wrong = [&] { return fill_from(photo, box(hole), {fixture("graffiti-a")}, options); };
  for (const Align align : {Align::none, Align::automatic}) {
    options.align = align;
    EXPECT_THAT(with_wrong, ThrowsMessage<Error>(AllOf(HasSubstr("'shot 0' does not match"), HasSubstr("invent"))));
  }
  options.unmatched = Unmatched::invent;
  const Fill invented = with_wrong();
  EXPECT_EQ(largest_difference(invented.layer, fill_from(photo, box(hole), {}, options).layer), 0);
  EXPECT_THAT(invented.report.notes, testing::ElementsAre(HasSubstr("invented")));
}

TEST(Fill, ReportsEachIsland) {
  const cv::Mat4f photo = fixture("leuven-a");
  Selection two = box({100, 200, 400, 40}, 0);
  two.strength.colRange(0, 30) = 1;
  two.strength.colRange(380, 400) = 1;
  const Fill result = fill_from(photo, two, {photo}, strictly(Method::full));
  const auto report = nlohmann::json::parse(result.report.json());
  EXPECT_EQ(report["device"], "cpu");
  ASSERT_EQ(report["islands"].size(), 2);
  EXPECT_EQ(report["islands"][0]["pixels"], 30 * 40);
  EXPECT_EQ(report["islands"][1]["bounds"]["x"], 480);
  EXPECT_EQ(report["islands"][1]["reference"], "shot 0");
  EXPECT_GT(report["islands"][1]["matches"], 100);
  EXPECT_GT(report["islands"][1]["real"], 0.99);
}

TEST(Fill, HoldsTheAlignedReferenceAroundTheHole) {
  const cv::Mat4f scene = fixture("graffiti-a");
  cv::Mat4f photo = scene.clone();
  const cv::Rect beside(hole.x - 35, hole.y, 20, hole.height);
  cv::multiply(scene(beside), cv::Scalar(0.6, 0.6, 0.6, 1), photo(beside));  // A shadow that the selection missed.
  const Fill result = fill_from(photo, box(hole), {fixture("graffiti-b")}, strictly(Method::full));
  EXPECT_GT(psnr(result.layer, scene(result.mask.area), beside - result.mask.area.tl()), 24);
}

TEST(Fill, KeepsValuesAboveWhite) {
  cv::Mat4f photo;
  cv::multiply(fixture("leuven-a"), cv::Scalar(4, 4, 4, 1), photo);
  const cv::Mat4f result = merged(photo, fill_from(photo, box(hole), {photo}, strictly(Method::full)));
  EXPECT_GT(psnr(result / 4, photo / 4, hole), 35);
}

TEST(Fill, NamesWhatIsWrongWithItsInput) {
  const cv::Mat4f photo = fixture("leuven-a");
  Options options;
  EXPECT_THAT([&] { fill_from(photo, box(hole, 0), {}, options); }, ThrowsMessage<Error>(HasSubstr("select the part")));
  EXPECT_THAT([&] { fill_from(photo, box({-50, 0, 20, 20}), {}, options); },
              ThrowsMessage<Error>(HasSubstr("select the part")));
  options.grow = -2;
  EXPECT_THAT([&] { fill_from(photo, box(hole), {}, options); }, ThrowsMessage<Error>(HasSubstr("Grow is -2")));
}

}  // namespace
}  // namespace refpaint
