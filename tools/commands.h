#pragma once

#include <filesystem>
#include <vector>

#include "core/options.h"

namespace refpaint {

struct FillJob {
  std::filesystem::path photo;
  std::filesystem::path mask;
  std::vector<std::filesystem::path> references;
  std::filesystem::path output;
  std::filesystem::path report;  // Empty for none.
  Options options;
};
void run(const FillJob& job);

struct PairsJob {
  std::filesystem::path scenes;  // A folder for each scene, with its shots.
  std::filesystem::path photos;  // Single photos, or empty.
  std::filesystem::path output;
  int samples_per_scene = 40;
  double validation_share = 0.15;
  int quality = 92;
  unsigned seed = 1;
};
void run(const PairsJob& job);

}  // namespace refpaint
