#pragma once

#include <filesystem>
#include <vector>

#include "core/options.h"

namespace refpaint {

// Each path is a file or a folder. With a folder of photos, the output and the report are folders too.
struct FillJob {
  std::filesystem::path photo;
  std::filesystem::path mask;
  std::vector<std::filesystem::path> references;
  std::filesystem::path output;
  std::filesystem::path report;  // Empty for none.
  bool overwrites = false;       // Its own inputs.
  Options options;
};
void run(const FillJob& job);

struct PairsJob {
  std::filesystem::path scenes;  // A folder for each scene, with its shots, or a data set in the authors' layout.
  std::filesystem::path photos;  // Single photos, or empty.
  std::filesystem::path masks;   // For the pairs, or empty to draw them.
  std::filesystem::path output;
  int samples_per_scene = 40;  // Windows.
  int samples_per_photo = 1;
  int pairs_per_scene = 10;
  int pairs_per_photo = 1;
  double validation_share = 0.15;
  int quality = 92;
  unsigned seed = 1;
};
void run(const PairsJob& job);

struct EvalJob {
  std::filesystem::path pack;
  std::filesystem::path json;  // Empty for none.
  Options options;
};
void run(const EvalJob& job);

}  // namespace refpaint
