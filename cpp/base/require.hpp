#pragma once

#include <stdexcept>

namespace storyseg {

// Python sees a failed requirement as ValueError.
inline void require(bool holds, const char* message) {
  if (!holds) throw std::invalid_argument(message);
}

// A fault in a user's transcript, or in what is asked of it. Python has an error of the same name.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace storyseg
