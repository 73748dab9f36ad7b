// Each kind of image, layer and selection, in a real gimp-console. GIMP is slow to start, so each test has many cases.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <set>

#include "tests/gimp/in_gimp.h"
#include "tools/image_file.h"

namespace refpaint {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using vips::VImage;

class Images : public InGimp {
 protected:
  // Each script starts from a fresh scene, and its flattened image is saved under its name.
  static void run_cases(const std::map<std::string, std::string>& cases) {
    std::string script;
    for (const auto& [name, steps] : cases)
      script += std::format("(start-scene) {} (save-flat \"{}.png\")", steps, name);
    run_script(script);
  }
  static void expect_all_filled(const std::map<std::string, std::string>& cases) {
    run_cases(cases);
    for (const auto& [name, steps] : cases) {
      SCOPED_TRACE(name);
      expect_blot_gone(name + ".png");
    }
  }
};

TEST_F(Images, OfEachPrecision) {
  std::map<std::string, std::string> cases;
  for (const char* type : {"U8", "U16", "U32", "HALF", "FLOAT"}) {
    for (const char* curve : {"LINEAR", "NON-LINEAR", "PERCEPTUAL"}) {
      if (std::format("{}-{}", type, curve) == "U8-NON-LINEAR") continue;
      cases[std::format("{}-{}", type, curve)] =
          std::format("(gimp-image-convert-precision image PRECISION-{}-{}) (fill-quickly) (make-plain)", type, curve);
    }
  }
  expect_all_filled(cases);
}

TEST_F(Images, KeepValuesAboveWhiteAndDoNotBand) {
  const VImage linear = VImage::new_from_file("truth.png").colourspace(VIPS_INTERPRETATION_scRGB);
  (linear * 8).write_to_file("bright.tif");
  // It rises by less than one step of 8 bits across the hole.
  const VImage ramp = ((VImage::xyz(560, 448)[0] * 2) + 30000).cast(VIPS_FORMAT_USHORT);
  ramp.copy(VImage::option()->set("interpretation", VIPS_INTERPRETATION_GREY16)).write_to_file("ramp.png");
  run_script(R"(
    (open-scene "bright.tif" "reference.png") (fill) (save-flat "bright-out.tif")
    (open-photo "ramp.png") (set! reference -1) (fill) (save-flat "ramp-out.png"))");
  const auto in_hole = [](const VImage& image) { return image.crop(hole.x, hole.y, hole.width, hole.height); };
  EXPECT_NEAR(in_hole(VImage::new_from_file("bright-out.tif")).avg() / in_hole(linear).avg(), 8, 0.2);
  const cv::Mat4f smooth = load_pixels("ramp-out.png");
  std::set<float> levels;
  for (const cv::Vec4f& pixel : smooth(hole)) levels.insert(pixel[0]);
  EXPECT_GT(levels.size(), 60);
  EXPECT_GT(psnr(smooth, load_pixels("ramp.png"), hole), 45);
}

TEST_F(Images, InGrayOrWithOtherProfiles) {
  const auto gray = [](const char* file) { return VImage::new_from_file(file).colourspace(VIPS_INTERPRETATION_B_W); };
  const auto wide = [](const char* file) {
    return VImage::new_from_file(file).icc_transform("p3", VImage::option()->set("depth", 16));
  };
  gray("photo.png").write_to_file("gray-photo.png");
  gray("truth.png").write_to_file("gray-truth.png");
  gray("reference.png").write_to_file("gray-reference.png");
  wide("photo.png").write_to_file("wide-photo.png");
  wide("truth.png").write_to_file("wide-truth.png");
  run_cases({{"gray", R"((open-apart "gray-photo.png" "reference.png") (fill))"},
             {"colorized", R"((open-apart "photo.png" "gray-reference.png") (fill))"},
             // The colours are not matched, so only a true conversion gives the right ones.
             {"wide", R"((open-apart "wide-photo.png" "truth.png") (fill #:match-colors FALSE))"},
             {"narrow", R"((open-apart "photo.png" "wide-truth.png") (fill #:match-colors FALSE))"}});
  EXPECT_GT(psnr(load_pixels("gray.png"), load_pixels("gray-truth.png"), hole), 26);
  EXPECT_GT(psnr(load_pixels("colorized.png"), load_pixels("truth.png"), hole), 20);
  EXPECT_GT(psnr(load_pixels("wide.png"), load_pixels("wide-truth.png"), hole), 40);
  EXPECT_GT(psnr(load_pixels("narrow.png"), load_pixels("truth.png"), hole), 40);
}

TEST_F(Images, WithEachKindOfLayer) {
  expect_all_filled({
      {"nested", R"((gimp-image-reorder-item image photo (new-group (new-group 0)) 0) (fill-quickly))"},
      {"hidden", R"((gimp-item-set-visible photo FALSE) (gimp-item-set-visible reference FALSE) (fill-quickly)
                    (gimp-item-set-visible photo TRUE))"},
      {"locked", R"((define group (new-group 0)) (gimp-image-reorder-item image photo group 0)
                    (gimp-image-lower-item-to-bottom image reference)
                    (for-each (lambda (item) (gimp-item-set-lock-content item TRUE) (gimp-item-set-lock-position item TRUE)
                                             (gimp-item-set-lock-visibility item TRUE)) (list photo reference group))
                    (fill-quickly))"},
      {"mask-active",
       R"((define mask (car (gimp-layer-create-mask photo ADD-MASK-WHITE))) (gimp-layer-add-mask photo mask)
                         (set! photo mask) (fill-quickly))"},
      {"smaller",
       R"((gimp-layer-resize photo 400 330 -90 -60) (gimp-layer-set-offsets reference 700 -300) (fill-quickly))"},
      {"larger",
       R"((gimp-image-crop image 200 200 180 130) (gimp-image-select-rectangle image CHANNEL-OP-REPLACE 50 40 90 110)
                    (gimp-image-remove-layer image photo) (set! photo (open-as-layer "photo.png"))
                    (gimp-layer-set-offsets photo -180 -130) (set! reference (open-as-layer "reference.png"))
                    (fill-quickly) (gimp-image-resize image 560 448 180 130))"},
      // Inverted for good, and back again by a filter.
      {"filters", R"((gimp-selection-none image)
                     (for-each (lambda (layer) (gimp-drawable-invert layer FALSE)
                                 (gimp-drawable-append-new-filter layer "gegl:invert-gamma" "" LAYER-MODE-REPLACE 1.0))
                               (list photo reference))
                     (select-blot) (fill-quickly))"},
      {"indexed-reference", R"((open-apart "photo.png" "reference.png")
          (gimp-image-convert-indexed (car (gimp-item-get-image reference)) CONVERT-DITHER-NONE CONVERT-PALETTE-GENERATE 255 FALSE FALSE "")
          (fill-quickly))"},
  });
}

TEST_F(Images, WithAlphaGetNoFringe) {
  // Loud colours hide under the transparency of both layers, which touches the hole.
  cv::Mat4f photo = load_pixels("photo.png");
  cv::Mat4f reference = load_pixels("truth.png");
  photo.colRange(0, hole.x) = cv::Vec4f(0, 1, 0, 0);
  reference.rowRange(0, hole.y + 4) = cv::Vec4f(0, 1, 0, 0);
  write_picture("photo.png", cv::Mat4b(cv::Mat4f(photo * 255)), 100);
  write_picture("reference.png", cv::Mat4b(cv::Mat4f(reference * 255)), 100);
  run_script(R"((start-scene) (fill) (gimp-image-merge-visible-layers image CLIP-TO-IMAGE)
                (gimp-image-remove-layer image reference) (gimp-file-save RUN-NONINTERACTIVE image "out.png"))");
  const cv::Mat4f result = load_pixels("out.png");
  const cv::Mat4f truth = load_pixels("truth.png");
  EXPECT_EQ(cv::mean(result.colRange(0, hole.x))[3], 0);
  EXPECT_EQ(cv::mean(result(hole))[3], 1);
  // The first pixels beside each layer's transparency.
  for (const cv::Rect edge : {cv::Rect(hole.x, hole.y, 2, hole.height), {hole.x, hole.y + 4, hole.width, 2}}) {
    EXPECT_LT(cv::norm(cv::mean(result(edge)) - cv::mean(truth(edge))), 0.05) << edge;
  }
}

TEST_F(Images, WithEachKindOfSelection) {
  run_cases({{"pixel", R"((gimp-image-select-rectangle image CHANNEL-OP-REPLACE 100 100 1 1) (fill #:grow 0))"},
             {"islands", R"((open-scene "truth.png" "reference.png") (gimp-selection-none image)
                (do ((i 0 (+ i 1))) ((= i 300))
                  (gimp-image-select-rectangle image CHANNEL-OP-ADD (+ 60 (* 22 (modulo i 20))) (+ 60 (* 22 (quotient i 20))) 4 4))
                (fill))"},
             {"partly-off", R"((gimp-layer-resize photo 320 448 0 0)
                (gimp-image-select-rectangle image CHANNEL-OP-REPLACE 230 170 200 110) (fill))"},
             {"all", R"((gimp-selection-all image) (fill #:unmatched "invent") (save-stack "all.stack"))"}});
  cv::Mat4f photo = load_pixels("photo.png");
  EXPECT_LT(largest_difference(load_pixels("pixel.png"), photo), 0.2);
  EXPECT_LE(cv::countNonZero(length(load_pixels("pixel.png") - photo)), 1);
  EXPECT_GT(psnr(load_pixels("islands.png"), load_pixels("truth.png"), {60, 60, 440, 330}), 32);
  EXPECT_GT(psnr(load_pixels("partly-off.png"), load_pixels("truth.png"), hole), 24);
  EXPECT_THAT(read_text("all.stack"), HasSubstr("Inpainted"));
}

TEST_F(Images, ATextLayerStaysText) {
  const Outcome outcome = run_program(gimp_command({"gimp-console-3.0", "-i"}, R"(
    (set! photo (car (gimp-text-font image -1 200 150 "Some words" 0 TRUE 60 (car (gimp-context-get-font)))))
    (select-blot) (set! reference -1) (fill-quickly) (save-stack "stack")
    (if (= TRUE (car (gimp-item-id-is-text-layer photo))) (save-stack "still-text")))",
                                                   true));
  ASSERT_EQ(outcome.status, 0) << outcome.errors;
  EXPECT_THAT(read_text("still-text"), HasSubstr("Inpainted, masked\nSome words\n"));
}

TEST_F(Images, ThatCannotBeFilledAreNamedAndLeftAsTheyWere) {
  const std::map<std::string, std::string> causes = {
      {R"((gimp-image-convert-indexed image CONVERT-DITHER-NONE CONVERT-PALETTE-WEB 0 FALSE FALSE ""))",
       "Image > Mode > RGB"},
      {"(gimp-layer-resize photo 100 100 0 0)", "Nothing of the photo is selected"},
      {"(gimp-selection-none image)", "Nothing is selected: select"},
      {"(set! reference photo)", "choose another layer"},
      {R"((set! reference (open-as-layer "other.png")))", "'other.png' does not match the photo"},
      {"(set! photo (car (gimp-selection-save image)))", "select only the photo's layer"},
      {"(set! others (list reference))", "Refpaint fills one layer"}};
  std::string script;
  for (int i = 0; const auto& [steps, cause] : causes)
    script += std::format("(start-scene) {} (expect-failure \"{}\")", steps, i++);
  run_script(script);
  for (int i = 0; const auto& [steps, cause] : causes) {
    EXPECT_THAT(read_text(std::to_string(i++)), AllOf(HasSubstr(cause), HasSubstr("untouched"))) << steps;
  }
}

TEST_F(Images, SavedAsXcfOpenInAGimpWithoutThePlugIn) {
  run_script(R"((fill-quickly) (gimp-file-save RUN-NONINTERACTIVE image "result.xcf"))");
  std::vector<std::string> words = gimp_command({"gimp-console-3.0", "-i"}, R"(
    (set! image (car (gimp-file-load RUN-NONINTERACTIVE "result.xcf")))
    (unless (defined? 'plug-in-refpaint) (save-flat "out.png")))");
  words.at(1) = std::filesystem::current_path();  // In place of the package.
  words.at(2) += "-bare";
  ASSERT_EQ(run_program(words).status, 0);
  expect_blot_gone("out.png");
}

}  // namespace
}  // namespace refpaint
