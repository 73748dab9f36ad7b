// The menu entry and the dialog in a real GIMP window under Xvfb, used by keyboard.
#include <gtest/gtest.h>

#include "tests/gimp/in_gimp.h"

namespace refpaint {
namespace {

class Dialog : public InGimp {
 protected:
  static void use_gimp(const std::string& script, const std::string& actions) {
    std::filesystem::remove_all(REFPAINT_PROFILE "/plug-in-settings");
    write_text("gimprc", R"((config-version "3.0.99") (show-welcome-dialog no) (check-updates no))");
    std::vector<std::string> words =
        gimp_command({"gimp-3.0", "--no-splash", "--gimprc", "gimprc"}, script + "(serve)");
    words.insert(words.begin(),
                 {"xvfb-run", "-a", "-s", "-screen 0 1280x900x24", source_file("tests/gimp/as-user.sh"), actions});
    const Outcome outcome = run_program(words);
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
  }
};

TEST_F(Dialog, SwapsAfterOpenAsLayersThenUndoesInOneStepAndRepeats) {
  use_gimp("", R"(
    open_dialog; press alt+w Escape; wait_for_layers 2; record cancelled
    open_dialog; change press alt+w; press alt+o; wait_for_layers 3; record filled
    press ctrl+f; wait_for_layers 4; record repeated
    press ctrl+z ctrl+z; wait_for_layers 2; record undone)");
  EXPECT_EQ(read_text("cancelled.stack"), "reference.png\nphoto.png\n");
  EXPECT_EQ(read_text("filled.stack"), "reference.png, hidden\nInpainted from reference.png, masked\nphoto.png\n");
  expect_blot_gone("filled.png");
  EXPECT_EQ(largest_difference(load_pixels("repeated.png"), load_pixels("filled.png")), 0);
  EXPECT_EQ(read_text("undone.stack"), "reference.png\nphoto.png\n");
}

TEST_F(Dialog, WarnsOfAReferenceThatDoesNotMatchAndGoesOn) {
  // The active layer is hidden, so the dialog takes it for the reference.
  use_gimp(R"((gimp-image-remove-layer image reference) (gimp-item-set-visible (open-as-layer "other.png") FALSE))", R"(
    open_dialog; press alt+o; focus "No Match"; record warned
    press alt+f; wait_for_layers 3; record invented)");
  EXPECT_EQ(read_text("warned.stack"), "other.png, hidden\nphoto.png\n");
  EXPECT_EQ(read_text("invented.stack"), "other.png, hidden\nInpainted from other.png, masked\nphoto.png\n");
  EXPECT_GT(psnr(load_pixels("invented.png"), load_pixels("truth.png"), hole), 10);
}

TEST_F(Dialog, ProposesTheBestMatchAmongAllImagesAndKeepsNamesAsText) {
  use_gimp(R"((gimp-image-remove-layer image reference)
    (gimp-item-set-name (open-alone "reference.png") "<b>a & _b {0} %s")
    (gimp-image-lower-item-to-bottom image (open-as-layer "other.png"))
    (gimp-image-insert-layer image (car (gimp-layer-copy photo)) 0 1)
    (gimp-image-set-selected-layers image (vector photo)))",
           R"(
    open_dialog; wait_for_preview; press alt+2 alt+3 alt+4 alt+h; focus "Refpaint Help"; press Escape
    focus "^Inpaint from"; press alt+o; wait_for_layers 4; record filled; count_previews >previews)");
  EXPECT_EQ(read_text("filled.stack"),
            "Inpainted from <b>a & _b {0} %s, masked\nphoto.png\nphoto.png copy\nother.png\n");
  expect_blot_gone("filled.png");
  EXPECT_EQ(read_text("previews"), "1\n");  // OK has not computed it again.
}

TEST_F(Dialog, FollowsOptionsResetAndSavedSettingsAndNeverRepeatsWithALayerThatIsGone) {
  use_gimp("(gimp-image-set-selected-layers image (vector photo))", R"(
    reshow() { press ctrl+z ctrl+shift+f; focus "^Inpaint from"; }
    reset() { press alt+r; sleep 2; press Down; sleep 1; press Return; }
    is_saved() { compgen -G ")" REFPAINT_PROFILE R"(/plug-in-settings/*.default"; }
    open_dialog; change press alt+t; press alt+s; wait_until is_saved; press alt+o; wait_for_layers 3; record as-shot
    reshow; press alt+o; wait_for_layers 3; record reshown
    reshow; change reset; press alt+o; wait_for_layers 3; record reset
    reshow; change press alt+l; press alt+o; wait_for_layers 3; record loaded
    tell '(gimp-image-remove-layer image reference)'; wait_for_layers 2; press ctrl+f; focus "Message"; record gone)");
  EXPECT_EQ(largest_difference(load_pixels("reshown.png"), load_pixels("as-shot.png")), 0);
  EXPECT_EQ(largest_difference(load_pixels("loaded.png"), load_pixels("as-shot.png")), 0);
  EXPECT_GT(largest_difference(load_pixels("reset.png"), load_pixels("as-shot.png")), 0);
  expect_blot_gone("reset.png");
  EXPECT_EQ(read_text("gone.stack"), "Inpainted from reference.png, masked\nphoto.png\n");
}

TEST_F(Dialog, CanBeCancelledAfterOkWhileItStillWorks) {
  // Large enough to take several seconds.
  use_gimp(R"((gimp-image-set-selected-layers image (vector photo)) (gimp-context-set-interpolation INTERPOLATION-NONE)
    (gimp-image-scale image 6000 4800) (gimp-image-select-rectangle image CHANNEL-OP-REPLACE 1000 800 4000 3200))",
           R"(
    open_dialog; press alt+o; sleep 0.2; press Escape; wait_until is_closed "^Inpaint from"
    tell '(save-stack "cancelled.stack")'; cp gimp.log cancelled.log)");
  EXPECT_EQ(read_text("cancelled.log").find("The preview is ready"), std::string::npos);
  EXPECT_EQ(read_text("cancelled.stack"), "reference.png\nphoto.png\n");
}

TEST_F(Dialog, OpensAFileAndRepeatsWithIt) {
  std::filesystem::create_directory("shots");
  std::filesystem::copy("reference.png", "shots");
  use_gimp(R"((gimp-image-remove-layer image reference) (gimp-image-set-file image "shots/work.xcf"))", R"(
    open_dialog; press alt+b; focus "Open a Reference"; sleep 1; press Home alt+o
    focus "^Inpaint from"; press alt+o; wait_for_layers 2; press ctrl+f; wait_for_layers 3; record repeated)");
  EXPECT_EQ(read_text("repeated.stack"),
            "Inpainted from reference.png #1, masked\nInpainted from reference.png, masked\nphoto.png\n");
  expect_blot_gone("repeated.png");
}

}  // namespace
}  // namespace refpaint
