#pragma once

#include <gmock/gmock.h>

#include "tests/support/pictures.h"
#include "tests/support/process.h"
#include "tools/image_file.h"

namespace refpaint {

using vips::VImage;

class Command : public InScratchFolder {
 protected:
  void SetUp() override {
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
    EXPECT_THAT(outcome.errors, testing::AllOf(testing::HasSubstr(cause), testing::HasSubstr(cure)));
    EXPECT_EQ(std::ranges::count(outcome.errors, '\n'), 1) << outcome.errors;
    EXPECT_FALSE(std::filesystem::exists("out.png"));
  }
};

}  // namespace refpaint
