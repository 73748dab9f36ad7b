#pragma once

#include <array>
#include <filesystem>
#include <optional>

#include "core/aligner.h"
#include "core/network/pack_format.h"

namespace refpaint {

// A panel that is left empty is stored as unknown.
using Sample = std::array<View, pack::panel_count>;

// `name` has no extension.
void write_sample(const std::filesystem::path& name, const Sample& sample, int quality);
Sample load_sample(const std::filesystem::path& name);

// What the network would see of a random hole. Empty if the reference does not match there.
std::optional<Sample> cut_window(const Picture& photo, const Aligner& aligner, cv::RNG& random);

// A random square of the photo, and the one that holds the same features in the reference, with no hole yet.
// Empty if too few features match there.
std::optional<Sample> cut_pair(const Picture& photo, const Picture& reference, const Matches& matches, cv::RNG& random);

}  // namespace refpaint
