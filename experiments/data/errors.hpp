// Every error is one line that names the cause and the remedy.
#pragma once

#include <fmt/format.h>

#include <stdexcept>

namespace io {

// The command line is at fault, not a file: exit code 2 rather than 1.
struct WrongCall : std::runtime_error {
  using runtime_error::runtime_error;
};

template <class Error = std::runtime_error, class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> message, Args&&... args) {
  throw Error(fmt::format(message, std::forward<Args>(args)...));
}

}  // namespace io
