#pragma once

#include <stdexcept>

#include "core/text.h"

namespace refpaint {

// A failure whose message is one sentence for the user, naming the cause and the cure. It is made as by `phrase`.
struct Error : std::runtime_error {
  explicit Error(const char* format, const auto&... values) : std::runtime_error(phrase(format, values...)) {}
};

// Any failure, as the user is to read it.
std::string describe(const std::exception& failure);

}  // namespace refpaint
