// A pack of training samples, which `refpaint pairs` writes and the trainer reads.
//
// It is a folder with `pack.json` (the format's version, and the scenes on each side of the split),
// and the folders `train` and `validation`. Each sample is NAME.jpg, with the panels below from top to
// bottom, and NAME.png, which is white where the same panels are known. The first panel holds the
// truth in its unknown part, which is the hole.
#pragma once

#include <cstdint>

namespace refpaint::pack {

constexpr int format_version = 1;

// A sample cut from a single photo has only the first.
enum Panel : std::uint8_t { photo, prealigned, estimate, unaligned, panel_count };

}  // namespace refpaint::pack
