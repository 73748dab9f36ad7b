#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace refpaint {

// One set of blocks serves two configurations of RGTSI (Liu, Liao, Wang and Satoh, ICIP 2022).
// The defaults are the compact one's.
struct Architecture {
  // The authors' network, with instance normalisation and the ways in which their code differs from
  // their paper. The compact one has no normalisation, so that it sees true colours at any size.
  bool published = false;
  std::array<std::int64_t, 6> widths = {16, 32, 48, 64, 80, 80};  // Of the encoder's levels.
  std::int64_t residual_blocks = 2;
  std::int64_t features = 24;  // Of each gathered level, and of each filling stream.
  std::int64_t offset_width = 32;
  std::int64_t offset_features = 16;
  std::int64_t fill_layers = 2;

  static Architecture of_the_authors() { return {true, {64, 128, 256, 512, 512, 512}, 4, 256, 64, 1536, 5}; }
  // Throws `Malformed`.
  static Architecture from_json(const std::string& text);
  [[nodiscard]] std::string json() const;
};

}  // namespace refpaint
