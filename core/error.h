#pragma once

#include <stdexcept>

namespace refpaint {

// A failure whose message is one sentence for the user, naming the cause and the cure.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// References were given and none shows the selection. `Unmatched::invent` goes on without them.
struct UnmatchedError : Error {
  using Error::Error;
};

}  // namespace refpaint
