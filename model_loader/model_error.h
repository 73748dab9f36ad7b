#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>

namespace refpaint {

// What is wrong with some bytes, as a clause.
struct Malformed : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct ModelError : std::runtime_error {
  ModelError(const std::filesystem::path& file, const std::string& cause)
      : std::runtime_error("The model '" + file.string() + "' cannot be used, because " + cause +
                           ": choose another, or none for the shipped one.") {}
};

// Runs `read`, and adds the file's name to what it finds wrong.
auto blaming(const std::filesystem::path& file, auto&& read) {
  try {
    return read();
  } catch (const Malformed& fault) {
    throw ModelError(file, fault.what());
  }
}

}  // namespace refpaint
