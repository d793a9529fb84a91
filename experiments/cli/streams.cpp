#include "cli/streams.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "data/errors.hpp"

namespace cli {

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    io::fail("cannot write to standard output: {}; what it received is incomplete",
             io::last_error());
  }
}

void tell(std::string_view line) {
  std::string text(line);
  std::ranges::replace_if(
      text, [](unsigned char c) { return c < ' '; }, ' ');
  // If standard error has gone too, there is nobody left to tell.
  static_cast<void>(
      std::fprintf(stderr, "%s%s\n", isatty(STDERR_FILENO) ? "\r\033[K" : "", text.c_str()));
}

}  // namespace cli
