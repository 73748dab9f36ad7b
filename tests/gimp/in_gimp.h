#pragma once

#include "tests/support/pictures.h"
#include "tests/support/process.h"

namespace refpaint {

// The files that the tests' scripts open. The photo has a blot in the hole, and truth.png has none.
class InGimp : public InScratchFolder {
 protected:
  void SetUp() override {
    cv::Mat4f photo = fixture("graffiti-a");
    save_pixels("truth.png", photo);
    photo(hole) = cv::Vec4f(1, 0, 1, 1);
    save_pixels("photo.png", photo);
    save_pixels("reference.png", fixture("graffiti-b"));
    save_pixels("other.png", fixture("leuven-a"));
  }

  // A command that starts GIMP with the plug-in, and runs the Script-Fu after the shared definitions.
  static std::vector<std::string> gimp_command(std::vector<std::string> program, const std::string& script,
                                               bool with_fonts = false) {
    if (!with_fonts) program.emplace_back("-f");
    program.insert(program.begin(),
                   {source_file("scripts/with-plugin"), REFPAINT_PACKAGE, REFPAINT_PROFILE, "timeout", "120"});
    program.insert(
        program.end(),
        {"-n", "-d", "--batch-interpreter=plug-in-script-fu-eval", "-b",
         "(begin " + read_text(source_file("tests/gimp/scene.scm")) + "(start-scene)" + script + ")", "--quit"});
    return program;
  }

  static Outcome try_script(const std::string& script) {
    return run_program(gimp_command({"env", "-u", "DISPLAY", "gimp-console-3.0", "-i"}, script));
  }
  static void run_script(const std::string& script) {
    const Outcome outcome = try_script(script);
    ASSERT_EQ(outcome.status, 0) << outcome.errors;
  }

  static void expect_blot_gone(const std::string& file) {
    EXPECT_GT(psnr(load_pixels(file), load_pixels("truth.png"), hole), 26);
  }
};

}  // namespace refpaint
