#pragma once

#include <filesystem>
#include <vector>

namespace refpaint {

// Sorted by name, without hidden ones.
std::vector<std::filesystem::path> visible_entries(const std::filesystem::path& folder);

// Those of them that are named as pictures. A damaged one is among them, so that it is not passed over in silence.
std::vector<std::filesystem::path> pictures_in(const std::filesystem::path& folder);

}  // namespace refpaint
