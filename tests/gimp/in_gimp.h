#pragma once

#include "tests/support/pictures.h"
#include "tests/support/process.h"

namespace refpaint {

// The files that the tests' scripts open. The photo has a blot in the hole, and truth.png has none.
class InGimp : public InScratchFolder {
 protected:
  void SetUp() override {
    InScratchFolder::SetUp();
    cv::Mat4f photo = fixture("graffiti-a");
    save_pixels("truth.png", photo);
    photo(hole) = cv::Vec4f(1, 0, 1, 1);
    save_pixels("photo.png", photo);
    save_pixels("reference.png", fixture("graffiti-b"));
    save_pixels("other.png", fixture("leuven-a"));
  }

  // A command that starts GIMP with the plug-in, and runs the Script-Fu after the shared definitions.
  static std::vector<std::string> gimp_command(std::vector<std::string> program, const std::string& script) {
    program.insert(program.begin(),
                   {source_file("scripts/with-plugin"), REFPAINT_PACKAGE, REFPAINT_PROFILE, "timeout", "120"});
    program.insert(program.end(),
                   {"-n", "-d", "-f", "--batch-interpreter=plug-in-script-fu-eval", "-b",
                    "(begin " + read_text(source_file("tests/gimp/scene.scm")) + script + ")", "--quit"});
    return program;
  }

  static void expect_blot_gone(const std::string& file) {
    EXPECT_GT(psnr(load_pixels(file), load_pixels("truth.png"), hole), 26);
  }
};

}  // namespace refpaint
