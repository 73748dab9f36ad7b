#include <nlohmann/json.hpp>

#include "tests/command/in_command.h"

namespace refpaint {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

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

TEST_F(Command, AppliesTheMaskToTheUprightPhotoInEachOrientation) {
  const VImage upright = open("photo.png");
  const VImage expected = filled("photo.png", "upright.png");
  const std::array stored = {
      upright,          upright.fliphor(),          upright.rot180(), upright.flipver(), upright.rot90().fliphor(),
      upright.rot270(), upright.rot270().fliphor(), upright.rot90()};
  for (int orientation = 1; orientation <= 8; ++orientation) {
    VImage turned = stored.at(orientation - 1).copy();
    turned.set(VIPS_META_ORIENTATION, orientation);
    turned.write_to_file("turned.tif");
    EXPECT_EQ(difference(filled("turned.tif", "out.tif").autorot(), expected), 0) << orientation;
  }
}

TEST_F(Command, ReadsPhotosAsPeopleSaveThem) {
  const VImage photo = open("photo.png");
  const VImage deep =
      (photo * 257).cast(VIPS_FORMAT_USHORT).copy(VImage::option()->set("interpretation", VIPS_INTERPRETATION_RGB16));
  const std::vector<std::tuple<std::string, std::string, VImage>> files = {
      {"progressive.JPG", "[interlace,Q=95]", photo},
      {"cmyk.jpg", "[Q=95]", photo.icc_transform("cmyk")},
      {"palette.png", "[palette]", photo},
      {"deep.png", "", deep},
      {"фото 1.webp", "[lossless]", photo},
      {"phone.heic", "[Q=90,effort=0]", photo}};
  for (const auto& [name, options, image] : files) {
    SCOPED_TRACE(name);
    image.write_to_file((name + options).c_str());
    ImageFile(name, "").save("clean.tif");
    filled(name, "out.tif");
    filled("clean.tif", "expected.tif");
    EXPECT_EQ(largest_difference(load_pixels("out.tif"), load_pixels("expected.tif")), 0);
    EXPECT_GT(psnr(load_pixels("out.tif"), load_pixels("photo.png"), padded(hole, 40)), 23);
  }
}

TEST_F(Command, FillsAFolderAndGoesOnPastBadFiles) {
  namespace fs = std::filesystem;
  for (const char* folder : {"photos", "masks", "shots/b"}) fs::create_directories(folder);
  for (const char* copy : {"photos/a.png", "photos/b.PNG", "photos/unmasked.png"}) fs::copy("photo.png", copy);
  for (const char* copy : {"masks/a.png", "masks/b.png", "masks/ab.png"}) fs::copy("mask.png", copy);
  for (const char* copy : {"shots/a.png", "shots/ab.png", "shots/b/1.png", "shots/b/2.png"})
    fs::copy("reference.png", copy);
  write_text("photos/ab.jpg", "Cut short.");
  write_text("photos/notes.txt", "Not a picture.");
  const auto fill_folder = [](const char* mask, const char* reference, const char* output) {
    return refpaint({"fill", "photos", "--mask", mask, "--reference", reference, "-o", output, "--report", "reports",
                     "--method", "align-only", "--grow", "0"});
  };
  const Outcome by_name = fill_folder("masks", "shots", "by-name");
  EXPECT_EQ(by_name.status, 1);
  EXPECT_THAT(by_name.errors, AllOf(HasSubstr("ab.jpg' for the photo cannot be read"),
                                    HasSubstr("no picture named 'unmasked'"), HasSubstr("2 of 4")));
  const VImage expected = filled("photo.png", "expected.png");
  EXPECT_EQ(difference(open("by-name/a.png"), expected), 0);
  EXPECT_EQ(nlohmann::json::parse(read_text("reports/b.PNG.json"))["islands"][0]["references"].size(), 2);

  fs::remove("photos/ab.jpg");
  EXPECT_EQ(fill_folder("mask.png", "reference.png", "shared").status, 0);
  EXPECT_EQ(difference(open("shared/unmasked.png"), expected), 0);
  EXPECT_THAT(fill_folder("mask.png", "reference.png", "photos/.").errors, HasSubstr("--overwrite"));
  EXPECT_EQ(read_text("photos/a.png"), read_text("photo.png"));
}

TEST_F(Command, ReplacesAnInputOnlyWhenAsked) {
  const std::string before = read_text("photo.png");
  expect_refusal(fill("photo.png", "./photo.png"), "'photo.png' is an input", "--overwrite");
  expect_refusal(fill("photo.png", "out.png", {"--report", "mask.png"}), "'mask.png' is an input", "--overwrite");
  EXPECT_EQ(read_text("photo.png"), before);
  EXPECT_EQ(fill("photo.png", "photo.png", {"--overwrite", "--method", "align-only"}).status, 0);
  EXPECT_NE(read_text("photo.png"), before);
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

TEST_F(Command, SpeaksTheUsersLanguage) {
  const Outcome outcome = run_program(
      in_german({built_file("refpaint-command"), "fill", "absent.png", "--mask", "mask.png", "-o", "out.png"}));
  EXPECT_THAT(outcome.errors, HasSubstr("Für das Foto gibt es keine Datei „absent.png“"));
}

TEST_F(Command, RefusesWhatIsTooLargeAtOnceAndNamesALackOfMemory) {
  const auto capped = [](const std::string& limits, const std::string& photo, const std::string& mask) {
    return run_program({"sh", "-c", "trap '' XFSZ; " + limits + R"(; exec "$0" "$@")", built_file("refpaint-command"),
                        "fill", photo, "--mask", mask, "--method", "align-only", "-o", "out.png"});
  };
  // A small JPEG whose header claims 60,000 pixels a side.
  open("photo.png").write_to_file("small.jpg[keep=none]");
  std::string bytes = read_text("small.jpg");
  write_text("huge.jpg", bytes.replace(bytes.find("\xff\xc0") + 5, 4, "\xea\x60\xea\x60"));
  expect_refusal(capped("ulimit -d 1000000; ulimit -t 5", "huge.jpg", "mask.png"), "is 60000x60000", "crop it");
  VImage::black(5900, 4900).invert().embed(50, 50, 6000, 5000).write_to_file("large.tif[compression=packbits]");
  expect_refusal(capped("ulimit -d 1000000", "large.tif", "large.tif"), "not enough memory", "select less");
  // To the writer, a limit on the size of files is a full disk.
  expect_refusal(capped("ulimit -f 20", "photo.png", "mask.png"), "'out.png' cannot be written", "another place");
  for (const auto& entry : std::filesystem::directory_iterator("."))
    EXPECT_THAT(entry.path().string(), Not(HasSubstr("out.png")));
}

TEST_F(Command, KilledWhileItWritesLeavesTheOldOutputWhole) {
  write_text("out.png", "the last result");
  // The system ends a process whose file passes this size.
  const Outcome outcome =
      run_program({"sh", "-c", R"(ulimit -c 0; ulimit -f 20; "$0" "$@"; kill -l $?)", built_file("refpaint-command"),
                   "fill", "photo.png", "--mask", "mask.png", "--method", "align-only", "-o", "out.png"});
  EXPECT_EQ(outcome.output, "XFSZ\n");
  EXPECT_EQ(read_text("out.png"), "the last result");
}

TEST_F(Command, KeepsNamesAsTextInTheReport) {
  const std::string name = "<b>\"{0}\" & %s \\ 写真.png";
  std::filesystem::rename("reference.png", name);
  ASSERT_EQ(refpaint({"fill", "photo.png", "--mask", "mask.png", "--reference", name, "--method", "align-only", "-o",
                      "out.png", "--report", "report.json"})
                .status,
            0);
  EXPECT_EQ(nlohmann::json::parse(read_text("report.json"))["islands"][0]["references"][0]["name"], name);
  std::filesystem::remove("out.png");
  expect_refusal(fill("{0} %n.png", "out.png"), "'{0} %n.png'", "check its path");
}

}  // namespace
}  // namespace refpaint
