// A pack of samples, which `refpaint pairs` writes, and `train` and `eval` read.
//
// It is a folder with `pack.json` (the format's version, and the scenes on each side of the split), and the
// folders `train` and `validation`. Each holds two kinds of sample:
// - `pairs`: 256x256 crops of two shots, as in the paper. They have no estimate.
// - `windows`: what the aligner gives the network. They have no structure.
// A sample is NAME.jpg, with the panels below from top to bottom, and NAME.png, which is white where the same
// panels are known. The first panel holds the truth in its unknown part, which is the hole.
#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <vector>

namespace refpaint::pack {

constexpr int format_version = 2;

enum Panel : std::uint8_t { photo, reference, estimate, structure, panel_count };

// The samples of one kind on one side, without their extensions.
inline std::vector<std::filesystem::path> list(const std::filesystem::path& pack, const char* side, const char* kind) {
  const auto index = nlohmann::json::parse(std::ifstream(pack / "pack.json"), nullptr, false);
  if (!index.is_object() || index.value("format_version", 0) != format_version) {
    throw std::runtime_error("'" + pack.string() + "' is not a whole pack: make one with `refpaint pairs`.");
  }
  std::vector<std::filesystem::path> samples;
  for (std::filesystem::path file : std::filesystem::directory_iterator(pack / side / kind)) {
    if (file.extension() == ".png") samples.push_back(file.replace_extension());
  }
  std::ranges::sort(samples);
  return samples;
}

}  // namespace refpaint::pack
