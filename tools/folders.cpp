#include "tools/folders.h"

#include <gio/gio.h>

#include <algorithm>

namespace refpaint {

std::vector<std::filesystem::path> visible_entries(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> entries;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (!entry.path().filename().string().starts_with('.')) entries.push_back(entry);
  }
  std::ranges::sort(entries);
  return entries;
}

std::vector<std::filesystem::path> pictures_in(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files = visible_entries(folder);
  std::erase_if(files, [](const std::filesystem::path& file) {
    if (!std::filesystem::is_regular_file(file)) return true;
    g_autofree char* type = g_content_type_guess(file.filename().c_str(), nullptr, 0, nullptr);
    return !std::string_view(type).starts_with("image/");
  });
  return files;
}

}  // namespace refpaint
