// The procedure in a real gimp-console, with no display.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "tests/gimp/in_gimp.h"
#include "tools/image_file.h"

namespace refpaint {
namespace {

using testing::HasSubstr;

class Batch : public InGimp {
 protected:
  static std::string call(const std::string& arguments) {
    return "(plug-in-refpaint #:run-mode RUN-NONINTERACTIVE #:image image #:drawables (vector photo) " + arguments +
           ")";
  }

  // Runs the first example in this language in docs/scripting.md, as it is printed.
  static Outcome run_example(const std::string& language, const std::string& interpreter) {
    const std::string page = read_text(source_file("docs/scripting.md"));
    const std::size_t start = page.find('\n', page.find("```" + language));
    return run_program({source_file("scripts/with-plugin"), REFPAINT_PACKAGE, REFPAINT_PROFILE, "gimp-console-3.0",
                        "-n", "-i", "-d", "-f", "--batch-interpreter=" + interpreter, "-b",
                        page.substr(start + 1, page.find("```", start) - start - 1), "--quit"});
  }
};

TEST_F(Batch, AddsAMaskedLayerAndHidesAReferenceThatWouldCoverIt) {
  run_script("(define result " + call("#:reference reference") + R"()
    (call-with-output-file "report.json" (lambda (port) (display (cadr result) port)))
    (save-stack "stack") (save-flat "out.png"))");
  EXPECT_EQ(read_text("stack"), "reference.png, hidden\nInpainted from reference.png, masked\nphoto.png\n");
  EXPECT_EQ(nlohmann::json::parse(read_text("report.json"))["islands"][0]["reference"], "reference.png");
  expect_blot_gone("out.png");
  const cv::Mat4f photo = load_pixels("photo.png");
  cv::Mat4f result = load_pixels("out.png");
  photo(padded(hole, 2)).copyTo(result(padded(hole, 2)));
  EXPECT_EQ(largest_difference(result, photo), 0);
}

TEST_F(Batch, GivesTheCommandsPixelsForAFeatheredSelection) {
  const cv::Mat1f feathered = blurred(box(padded(hole, 6)).over({{}, fixture("graffiti-a").size()}), 3);
  cv::Mat2b white_paint;
  cv::merge(std::vector<cv::Mat>{cv::Mat1b(feathered.size(), 255), cv::Mat1b(cv::Mat1f(feathered * 255))}, white_paint);
  write_picture("mask.png", white_paint, 100);
  run_script(R"(
    (define mask (open-as-layer "mask.png"))
    (gimp-image-select-item image CHANNEL-OP-REPLACE mask)
    (gimp-image-remove-layer image mask))" +
             call("#:reference reference") + R"((save-flat "plugin.png"))");
  const Outcome command = run_program({built_file("refpaint-command"), "fill", "photo.png", "--mask", "mask.png",
                                       "--reference", "reference.png", "-o", "command.png"});
  ASSERT_EQ(command.status, 0) << command.errors;
  EXPECT_LT(largest_difference(load_pixels("plugin.png"), load_pixels("command.png")), 1.5 / 255);
}

TEST_F(Batch, FillsAnOffsetSixteenBitLayerFromAGroup) {
  run_script(R"(
    (gimp-image-convert-precision image PRECISION-U16-LINEAR)
    (define group (car (gimp-group-layer-new image "shots")))
    (gimp-image-insert-layer image group 0 0)
    (gimp-image-reorder-item image reference group 0)
    (gimp-image-reorder-item image (open-as-layer "other.png") group 0)
    (gimp-image-resize image 600 500 40 52))" +
             call("#:reference group") + R"(
    (gimp-image-crop image 560 448 40 52)
    (gimp-image-convert-precision image PRECISION-U8-NON-LINEAR)
    (save-stack "stack") (save-flat "out.png"))");
  EXPECT_EQ(read_text("stack"), "shots, hidden\nInpainted from shots, masked\nphoto.png\n");
  expect_blot_gone("out.png");
}

TEST_F(Batch, SamplesMergedIntoAnEmptyLayerWithoutTheReference) {
  run_script(R"(
    (define photo (car (gimp-layer-new image "empty" 560 448 RGBA-IMAGE 100 LAYER-MODE-NORMAL)))
    (gimp-image-insert-layer image photo 0 1))" +
             call("#:reference reference #:sample-merged TRUE") + R"((save-flat "out.png"))");
  expect_blot_gone("out.png");
}

TEST_F(Batch, LeavesOutWhatIsMaskedInTheReference) {
  run_script(R"(
    (define twin (open-as-layer "truth.png"))
    (gimp-image-select-rectangle image CHANNEL-OP-REPLACE 275 0 300 448)
    (gimp-layer-add-mask twin (car (gimp-layer-create-mask twin ADD-MASK-SELECTION)))
    (gimp-image-select-rectangle image CHANNEL-OP-REPLACE 230 170 90 110)
    (call-with-output-file "report.json" (lambda (port) (display (cadr )" +
             call("#:reference twin") + ") port)))");
  EXPECT_NEAR(nlohmann::json::parse(read_text("report.json"))["islands"][0]["real"], 0.5, 0.06);
}

TEST_F(Batch, SpeaksTheUsersLanguage) {
  const Outcome outcome =
      run_program(in_german(gimp_command({"gimp-console-3.0", "-i"}, R"((fill-quickly) (save-stack "stack"))")));
  EXPECT_THAT(read_text("stack"), HasSubstr("Gefüllt aus reference.png")) << outcome.errors;
}

TEST_F(Batch, RunsTheManualsExamplesInBothLanguages) {
  for (const auto& [language, interpreter] :
       {std::pair("scheme", "plug-in-script-fu-eval"), {"python", "python-fu-eval"}}) {
    SCOPED_TRACE(language);
    for (const char* folder : {"photos", "filled"}) std::filesystem::create_directory(folder);
    for (const char* copy : {"photos/a.png", "photos/b c.png"})
      std::filesystem::copy("photo.png", copy, std::filesystem::copy_options::skip_existing);
    save_pixels("reference.png", fixture("leuven-a"));
    const Outcome failure = run_example(language, interpreter);
    EXPECT_NE(failure.status, 0);
    EXPECT_THAT(failure.errors, HasSubstr("does not match"));

    save_pixels("reference.png", fixture("graffiti-b"));
    const Outcome success = run_example(language, interpreter);
    ASSERT_EQ(success.status, 0) << success.errors;
    expect_blot_gone("filled/a.png");
    expect_blot_gone("filled/b c.png");
    std::filesystem::remove_all("filled");
  }
}

}  // namespace
}  // namespace refpaint
