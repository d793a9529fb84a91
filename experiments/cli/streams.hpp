// Results go to standard output; everything else goes to standard error.
#pragma once

#include <string_view>

namespace cli {

// Throws if the reader has gone or the disk is full.
void print(std::string_view text);

// One line, clear of any progress bar.
void tell(std::string_view line);

}  // namespace cli
