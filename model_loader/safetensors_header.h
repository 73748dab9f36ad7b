// The header of a safetensors file. It uses no LibTorch, so that it fuzzes quickly.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace refpaint {

struct SafetensorsHeader {
  struct Entry {
    std::string type;  // F32, F16 or BF16.
    std::vector<std::int64_t> shape;
    std::int64_t begin = 0;  // In bytes after the header.
    std::int64_t end = 0;
  };
  std::map<std::string, Entry> entries;
  std::map<std::string, std::string> metadata;

  // Checks that each entry fits its shape and the `data_size` bytes that follow. Throws `Malformed`.
  static SafetensorsHeader parse(std::string_view text, std::int64_t data_size);
  [[nodiscard]] std::string text() const;
};

}  // namespace refpaint
