#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <vector>

namespace refpaint {

struct Outcome {
  int status;
  std::string output;
  std::string errors;
};

// A test with an empty folder of its own as the working directory.
class InScratchFolder : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

 private:
  std::filesystem::path folder_;
};

Outcome run_program(const std::vector<std::string>& words);

std::string read_text(const std::filesystem::path& path);
void write_text(const std::filesystem::path& path, std::string_view text);

// Paths inside the checkout, and inside the built package.
inline std::string source_file(const std::string& name) { return REFPAINT_SOURCE "/" + name; }
inline std::string built_file(const std::string& name) { return REFPAINT_PACKAGE "/" + name; }

}  // namespace refpaint
