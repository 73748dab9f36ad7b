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

struct WriteError : std::runtime_error {
  explicit WriteError(const std::filesystem::path& file)
      : std::runtime_error("'" + file.string() + "' cannot be written: check its folder and the disk's free space.") {}
};

// Runs `read`, and adds the file's name to what it finds wrong.
auto blaming(const std::filesystem::path& file, auto&& read) {
  try {
    return read();
  } catch (const Malformed& fault) {
    throw ModelError(file, fault.what());
  }
}

// The published network takes 0.7 GB, and three times that in training.
inline void check_model_size(std::uintmax_t bytes) {
  if (bytes > 4'000'000'000) throw Malformed("it holds more than 4 GB of weights");
}

}  // namespace refpaint
