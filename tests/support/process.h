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

// An empty working directory, for as long as this lasts. It is left behind if a test has failed.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();

 private:
  std::filesystem::path folder_;
};

class InScratchFolder : public testing::Test {
  ScratchFolder folder_;
};

Outcome run_program(const std::vector<std::string>& words);

// The same command with German as its language. It makes a locale in the working directory.
std::vector<std::string> in_german(std::vector<std::string> words);

std::string read_text(const std::filesystem::path& path);
void write_text(const std::filesystem::path& path, std::string_view text);

// Paths inside the checkout, and inside the built package.
inline std::string source_file(const std::string& name) { return REFPAINT_SOURCE "/" + name; }
inline std::string built_file(const std::string& name) { return REFPAINT_PACKAGE "/" + name; }

}  // namespace refpaint
