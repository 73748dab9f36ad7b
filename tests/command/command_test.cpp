#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/support/pictures.h"
#include "tests/support/process.h"
#include "tools/image_file.h"

namespace refpaint {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using vips::VImage;

class Command : public InScratchFolder {
 protected:
  void SetUp() override {
    InScratchFolder::SetUp();
    const cv::Mat4f photo = fixture("graffiti-a");
    save_pixels("photo.png", photo);
    save_pixels("mask.png", as_mask(box(hole), photo.size()));
    save_pixels("reference.png", fixture("graffiti-b"));
  }

  static Outcome refpaint(std::vector<std::string> words) {
    words.insert(words.begin(), built_file("refpaint-command"));
    return run_program(words);
  }

  static Outcome fill(const std::string& photo, const std::string& output, const std::vector<std::string>& more = {},
                      const std::string& mask = "mask.png") {
    std::vector<std::string> words = {"fill", photo, "--mask", mask, "--reference", "reference.png", "-o", output};
    words.insert(words.end(), more.begin(), more.end());
    return refpaint(words);
  }

  // Without the network, where the test is about files.
  static VImage filled(const std::string& photo, const std::string& output, const std::string& mask = "mask.png") {
    const Outcome outcome = fill(photo, output, {"--method", "align-only", "--grow", "0"}, mask);
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    return open(output);
  }

  static VImage open(const std::string& path) { return VImage::new_from_file(path.c_str()).copy_memory(); }
  static double difference(const VImage& first, const VImage& second) { return (first - second).abs().max(); }

  static void expect_refusal(const Outcome& outcome, const std::string& cause, const std::string& cure) {
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.errors, AllOf(HasSubstr(cause), HasSubstr(cure)));
    EXPECT_EQ(std::ranges::count(outcome.errors, '\n'), 1) << outcome.errors;
    EXPECT_FALSE(std::filesystem::exists("out.png"));
  }
};

TEST_F(Command, FillsTheGrownMaskAndNothingElseTheSameWayEachTime) {
  const cv::Mat4f truth = load_pixels("photo.png");
  cv::Mat4f spoiled = truth.clone();
  spoiled(hole) = cv::Vec4f(1, 0, 1, 1);
  save_pixels("späť [1].png", spoiled);
  ASSERT_EQ(fill("späť [1].png", "out.png", {"--report", "report.json"}).status, 0);
  ASSERT_EQ(fill("photo.png", "again.PNG", {"--grow", "auto"}).status, 0);
  EXPECT_EQ(read_text("out.png"), read_text("again.PNG"));

  cv::Mat4f result = load_pixels("out.png");
  EXPECT_GT(psnr(result, truth, hole), 26);
  const auto report = nlohmann::json::parse(read_text("report.json"));
  EXPECT_EQ(report["grow"], 2);
  EXPECT_EQ(report["device"], "cpu");
  truth(padded(hole, 2)).copyTo(result(padded(hole, 2)));
  EXPECT_EQ(largest_difference(result, truth), 0);
}

TEST_F(Command, KeepsDepthAlphaAndProfile) {
  const VImage wide = open("photo.png").icc_transform("p3", VImage::option()->set("depth", 16));
  const VImage gray = open("photo.png").colourspace(VIPS_INTERPRETATION_B_W);
  const VImage linear = open("photo.png").colourspace(VIPS_INTERPRETATION_scRGB);
  const std::map<std::string, VImage> files = {{"wide.png", wide.bandjoin(65535).cast(VIPS_FORMAT_USHORT)},
                                               {"wide.tif", wide},
                                               {"gray.png", gray},
                                               {"linear.tif", linear}};
  for (const auto& [name, image] : files) {
    SCOPED_TRACE(name);
    image.write_to_file(name.c_str());
    const VImage before = open(name);
    const VImage after = filled(name, "out-" + name);
    EXPECT_EQ(after.format(), before.format());
    EXPECT_EQ(after.bands(), before.bands());
    EXPECT_EQ(ImageFile("out-" + name, "").space(), ImageFile(name, "").space());
    EXPECT_EQ(difference(open("mask.png")[0].ifthenelse(before, after), before), 0);
    EXPECT_GT(psnr(load_pixels("out-" + name), load_pixels(name), hole), 26);
  }
  EXPECT_NE(ImageFile("wide.png", "").space(), babl_space("sRGB"));
}

TEST_F(Command, AppliesTheMaskToTheUprightPhoto) {
  VImage sideways = open("photo.png").rot270().copy();
  sideways.set(VIPS_META_ORIENTATION, 6);
  sideways.write_to_file("sideways.tif");
  const VImage result = filled("sideways.tif", "out.tif");
  EXPECT_EQ(difference(result.autorot(), filled("photo.png", "upright.png")), 0);
}

TEST_F(Command, KeepsMetadataButNoThumbnail) {
  VImage photo = open("photo.png").copy();
  const auto attach = [&](const char* field, const std::string& bytes) {
    vips_image_set_blob_copy(photo.get_image(), field, bytes.data(), bytes.size());
  };
  using std::string_literals::operator""s;
  photo.set("exif-ifd0-Artist", "A. Painter (A. Painter, ASCII, 11 components, 11 bytes)");
  attach("jpeg-thumbnail-data", "\xff\xd8 exif-secret \xff\xd9");
  attach(VIPS_META_XMP_NAME, "<x><dc:title>Wall</dc:title><xmp:Thumbnails>xmp-secret</xmp:Thumbnails></x>");
  attach(VIPS_META_IPTC_NAME, "Photoshop 3.0\0008BIM\4\x0c\0\0\0\0\0\x09ps-secret\0008BIM\4\4\0\0\0\0\0\7Caption\0"s);
  photo.write_to_file("photo.jpg[Q=98]");
  ASSERT_THAT(read_text("photo.jpg"), AllOf(HasSubstr("exif-secret"), HasSubstr("xmp-secret"), HasSubstr("ps-secret")));

  const VImage result = filled("photo.jpg", "out.jpg");
  EXPECT_THAT(read_text("out.jpg"),
              AllOf(HasSubstr("A. Painter"), HasSubstr("Wall"), HasSubstr("Caption"), Not(HasSubstr("secret"))));
  EXPECT_GT(psnr(load_pixels("out.jpg"), load_pixels("photo.jpg"), {0, 0, 200, 200}), 42);
}

TEST_F(Command, ReadsMasksAsPeopleSaveThem) {
  const VImage mask = open("mask.png")[0].copy(VImage::option()->set("interpretation", VIPS_INTERPRETATION_B_W));
  mask.write_to_file("one-bit.png[bitdepth=1]");
  mask.colourspace(VIPS_INTERPRETATION_GREY16).write_to_file("deep.png");
  mask.write_to_file("speckled.jpg[Q=80]");
  mask.new_from_image(0).bandjoin(mask).write_to_file("black-paint.png");
  mask.new_from_image(255).bandjoin(mask).write_to_file("white-paint.png");
  const VImage expected = filled("photo.png", "expected.png");
  for (const char* name : {"one-bit.png", "deep.png", "speckled.jpg", "black-paint.png", "white-paint.png"}) {
    EXPECT_EQ(difference(filled("photo.png", "out.png", name), expected), 0) << name;
  }
}

TEST_F(Command, NamesTheCauseAndTheCure) {
  save_pixels("black.png", as_mask(box(hole, 0), fixture("graffiti-a").size()));
  save_pixels("small.png", as_mask(box({0, 0, 9, 9}), {20, 10}));
  write_text("cut.png", read_text("photo.png").substr(0, 9000));
  expect_refusal(fill("photo.png", "out.png", {}, "black.png"), "'black.png' selects nothing", "white");
  expect_refusal(fill("photo.png", "out.png", {}, "small.png"), "20x10 but the upright photo is 560x448",
                 "make a mask");
  expect_refusal(fill("absent.png", "out.png"), "no file 'absent.png' for the photo", "check its path");
  expect_refusal(fill("cut.png", "out.png"), "'cut.png' for the photo cannot be read", "save it again");
  expect_refusal(fill("photo.png", "out.png", {"--model", "absent"}), "model 'absent' does not exist",
                 "correct its path");
  expect_refusal(fill("photo.png", "out.png", {"--model", "mask.png"}), "not a safetensors file", "choose another");
  expect_refusal(fill("photo.png", "out.text"), "names no picture format", ".png");
  expect_refusal(fill("photo.png", "absent/out.png"), "folder of 'absent/out.png'", "create it");
}

TEST_F(Command, NeverPastesAReferenceThatMatchesNowhere) {
  save_pixels("reference.png", fixture("leuven-a"));
  expect_refusal(fill("photo.png", "out.png"), "'reference.png' does not match", "'invent'");
  const Outcome invented = fill("photo.png", "out.png", {"--unmatched", "invent"});
  EXPECT_EQ(invented.status, 0);
  EXPECT_THAT(invented.errors, HasSubstr("the fill is invented"));
}

TEST_F(Command, CutsPairsTrainsAndFillsWithTheNewModel) {
  for (const std::string scene : {"graffiti", "leuven"}) {
    std::filesystem::create_directories("scenes/" + scene);
    for (const char* shot : {"-a.jpg", "-b.jpg"}) {
      std::filesystem::copy(source_file("tests/pictures/" + scene + shot), "scenes/" + scene);
    }
  }
  write_text("scenes/leuven/notes.txt", "Not a picture.");
  const Outcome pairs = refpaint({"pairs", "scenes", "--photos", "scenes/leuven", "-o", "pack", "--samples-per-scene",
                                  "2", "--validation-share", "0.5"});
  ASSERT_EQ(pairs.status, 0) << pairs.errors;
  const auto index = nlohmann::json::parse(read_text("pack/pack.json"));
  EXPECT_EQ(index["validation"], nlohmann::json::array({"graffiti"}));
  EXPECT_EQ(index["train"], nlohmann::json::array({"leuven"}));

  const Outcome training =
      refpaint({"train", "pack", "-o", "new.safetensors", "--steps", "2", "--batch", "2", "--crop", "64"});
  ASSERT_EQ(training.status, 0) << training.errors;
  EXPECT_THAT(training.output, HasSubstr("validation, dB in 2 holes"));
  ASSERT_EQ(fill("photo.png", "new.png", {"--model", "new.safetensors"}).status, 0);
  ASSERT_EQ(fill("photo.png", "shipped.png").status, 0);
  EXPECT_GT(difference(open("new.png"), open("shipped.png")), 0);
}

}  // namespace
}  // namespace refpaint
