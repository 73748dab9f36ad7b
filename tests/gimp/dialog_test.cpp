// The menu entry and the dialog in a real GIMP window under Xvfb, used by keyboard.
#include <gtest/gtest.h>

#include "tests/gimp/in_gimp.h"

namespace refpaint {
namespace {

class Dialog : public InGimp {
 protected:
  static void use_gimp(const std::string& script, const std::string& actions) {
    write_text("gimprc", R"((config-version "3.0.99") (show-welcome-dialog no) (check-updates no) (language "C"))");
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
    open_dialog; press alt+w alt+o; wait_for_layers 3; record filled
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

}  // namespace
}  // namespace refpaint
