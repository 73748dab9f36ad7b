// People cut from the example are planted in a real pair, where what is behind them is known.
#include <gmock/gmock.h>

#include <opencv2/imgproc.hpp>

#include "core/advice.h"
#include "core/compose/strangers.h"
#include "tests/support/pictures.h"
#include "tests/support/process.h"

namespace refpaint {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const cv::Mat4f& example(bool later) {
  static const std::array shots = {load_pixels(source_file("data/examples/walk-photo.jpg")),
                                   load_pixels(source_file("data/examples/walk-reference.jpg"))};
  return shots.at(later ? 1 : 0);
}

// One of three people with a soft edge, standing around `centre`.
struct Person {
  Person(int which, cv::Point centre) {
    const cv::Rect box = std::vector<cv::Rect>{{460, 198, 44, 100}, {252, 178, 42, 84}, {530, 218, 42, 110}}.at(which);
    colors = colors_of(example(which > 0)(box));
    alpha = blurred(as_weight(length(example(true)(box) - example(false)(box)) > 0.25), 0.8);
    area = {centre - (cv::Point(box.size()) / 2), box.size()};
  }

  [[nodiscard]] cv::Mat4f planted_in(const cv::Mat4f& scene) const {
    cv::Mat4f opaque;
    cv::cvtColor(colors, opaque, cv::COLOR_RGB2RGBA);
    cv::Mat4f result = scene.clone();
    result(area) += weighted(opaque - scene(area), alpha);
    return result;
  }

  cv::Mat3f colors;
  cv::Mat1f alpha;
  cv::Rect area;
};

// The second shot, moved so that a place in it is about the same place in the photo, and then a little aside.
cv::Mat4f second_shot(double aside = 0) {
  const cv::Matx33d from_photo(0.7629, -0.2992, 157.97, 0.3344, 1.0144, -53.9, 4.952e-4, -2.052e-5, 1);
  return warped(fixture("graffiti-b"), cv::Matx33d(1, 0, aside, 0, 1, aside / 2, 0, 0, 1) * from_photo.inv(),
                fixture("graffiti-a").size());
}

class Removal : public testing::TestWithParam<Method> {
 protected:
  [[nodiscard]] Fill fill_hole(const std::vector<cv::Mat4f>& references) const {
    return fill_from(truth, box(hole), references, strictly(GetParam()));
  }
  [[nodiscard]] double score(const Fill& fill, cv::Rect area = hole) const {
    return psnr(merged(truth, fill), truth, area);
  }

  cv::Mat4f truth = fixture("graffiti-a");
};
INSTANTIATE_TEST_SUITE_P(Planted, Removal, testing::Values(Method::full, Method::align_only));

TEST_P(Removal, ATightSelectionOfASoftEdgeLeavesNoOutline) {
  const Person person(0, {275, 225});
  Options options;
  options.method = GetParam();
  const auto removed = [&](const cv::Mat4f& photo) {
    const Fill fill = fill_from(photo, {person.area, as_weight(person.alpha > 0.5)}, {fixture("graffiti-b")}, options);
    return psnr(merged(photo, fill), truth, person.area);
  };
  EXPECT_GT(removed(person.planted_in(truth)), removed(truth) - 1.5);
}

TEST_P(Removal, AStrangerOnTheRimGivesWayToACleanReference) {
  const Fill fill = fill_hole({Person(0, {hole.x + 5, 225}).planted_in(second_shot()), second_shot(3)});
  EXPECT_GT(score(fill), score(fill_hole({second_shot(), second_shot(3)})) - 1.5);
  const IslandReport& island = fill.report.islands.at(0);
  ASSERT_EQ(island.shares.size(), 2);
  EXPECT_NEAR(island.shares[0].share + island.shares[1].share, island.real, 1e-6);
}

TEST_P(Removal, WhatOnlyOneOfThreeReferencesShowsIsLeftOut) {
  const Fill fill =
      fill_hole({Person(0, {250, 222}).planted_in(second_shot()), Person(1, {276, 226}).planted_in(second_shot(2)),
                 Person(2, {306, 230}).planted_in(second_shot(4))});
  EXPECT_GT(score(fill), score(fill_hole({second_shot(), second_shot(2), second_shot(4)})) - 1.5);
}

TEST_P(Removal, AnUnselectedShadowIsTakenInOnRequest) {
  const cv::Rect shadow(hole.br().x - 10, hole.br().y - 30, 70, 26);
  cv::Mat4f photo = weighted(truth, 1 - blurred(box(shadow, 0.4F).over({{}, truth.size()}), 1.5));
  cv::mixChannels(truth, photo, {3, 3});
  Options options;
  options.method = GetParam();
  options.shadows = true;
  const Fill fill = fill_from(photo, box(hole), {fixture("graffiti-b")}, options);
  const Fill unplanted = fill_from(truth, fill.mask, {fixture("graffiti-b")}, strictly(GetParam()));
  EXPECT_GT(psnr(merged(photo, fill), truth, hole | shadow), score(unplanted, hole | shadow) - 1.5);
  EXPECT_LT(cv::countNonZero(fill.mask.strength), 2 * (hole.area() + shadow.area()));
}

TEST_P(Removal, AStrangerOnTheRimOfTheOnlyReferenceIsNotUsed) {
  for (const Person& person :
       {Person(0, {hole.x + 4, 225}), Person(1, {275, hole.y + 18}), Person(2, {290, hole.br().y - 25})}) {
    const Fill fill = fill_hole({person.planted_in(second_shot())});
    const cv::Rect inside = person.area & hole;
    const cv::Mat1b of_person = person.alpha(inside - person.area.tl()) > 0.5;
    EXPECT_GT(cv::mean(fill.synthesized(inside - fill.mask.area.tl()), of_person)[0] / 255, 0.95) << person.area;
    EXPECT_GT(fill.report.islands.at(0).real, 0.4) << person.area;
  }
}

TEST_P(Removal, ANeighbourOnTheRimOfThePhotoDoesNotStainTheFill) {
  const cv::Mat4f photo = Person(0, {hole.br().x + 6, 225}).planted_in(truth);
  EXPECT_GT(score(fill_from(photo, box(hole), {second_shot()}, strictly(GetParam()))),
            score(fill_hole({second_shot()})) - 1.5);
}

TEST_P(Removal, ALargeShadowIsTakenInUpToTheHole) {
  const cv::Mat4f scene = resized(truth, truth.size() * 3);
  const cv::Rect large(hole.tl() * 3, hole.size() * 3);
  const cv::Rect shadow(large.br().x - 30, large.br().y - 90, 210, 78);
  cv::Mat4f photo = scene.clone();
  cv::multiply(photo(shadow), cv::Scalar(0.5, 0.5, 0.5, 1), photo(shadow));
  Options options = strictly(GetParam());
  options.shadows = true;
  const Selection taken = fill_from(photo, box(large), {scene}, options).mask;
  EXPECT_EQ(cv::countNonZero(taken.over(shadow) == 1), shadow.area());
  EXPECT_LT(cv::countNonZero(taken.strength), 1.3 * (large.area() + shadow.area()));
}

TEST_P(Removal, SmallIslandsGetNoSpecksOfTheReferencesPeople) {
  Selection dots = box({545, 220, 180, 180}, 0);
  for (int i = 0; i < 36; ++i) dots.strength(cv::Rect(30 * (i % 6), 30 * (i / 6), 8, 8)) = 1;
  dots.strength(cv::Rect(55, 0, 60, 130)) = 0;  // Someone stands there in the photo.
  const cv::Mat4f result =
      merged(example(false), fill_from(example(false), dots, {example(true)}, strictly(GetParam())));
  EXPECT_LT(cv::countNonZero(length(result - example(false)) > 0.4), 0.01 * cv::countNonZero(dots.strength));
}

TEST(Bystanders, APatchOfLightIsNone) {
  const cv::Mat4f scene = fixture("graffiti-a");
  const cv::Mat1b unknown = box(hole).over({{}, scene.size()}) > 0;
  const auto found_in = [&](const cv::Mat4f& photo) {
    return cv::countNonZero(find_bystanders({colors_of(photo), ~unknown}, {colors_of(scene), unknown | 255}, unknown));
  };
  cv::Mat4f lit = scene.clone();
  lit(cv::Rect(hole.br().x - 20, 180, 70, 90)) += cv::Scalar(0.5, 0.3, 0, 0);
  EXPECT_EQ(found_in(lit), 0);
  EXPECT_GT(found_in(Person(0, {hole.br().x + 6, 225}).planted_in(scene)), 1000);
}

TEST(Advice, SaysWhenTheReferenceShowsTheVeryThing) {
  const Person person(0, {275, 225});
  const auto notes = [&](const cv::Mat4f& reference) {
    return fill_from(person.planted_in(fixture("graffiti-a")), box(hole), {reference}, strictly(Method::align_only))
        .report.notes;
  };
  EXPECT_THAT(notes(person.planted_in(second_shot())), ElementsAre(HasSubstr("'shot 0' shows the same thing")));
  EXPECT_THAT(notes(second_shot()), ElementsAre());
}

TEST(Advice, PrefersAnotherShotToACopyOfThePhotoAndToAnotherScene) {
  const MemoryPicture photo(Person(0, {275, 225}).planted_in(fixture("graffiti-a")));
  const MemoryPicture other_scene(fixture("leuven-a"));
  const MemoryPicture other_shot(fixture("graffiti-b"));
  EXPECT_EQ(best_choice(photo, box(hole), {{{photo, ""}}, {{other_scene, ""}}, {{other_shot, ""}}}), 2);
}

}  // namespace
}  // namespace refpaint
