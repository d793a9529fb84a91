// Section 6: take an attribute out of whole faces, then ask fresh auditors to find it.
#pragma once

#include <string>

#include "support/cli/run.hpp"

namespace attribute {

struct Options {
  std::string dataset;        // Real faces if they are there, unless another is named.
  std::string with, without;  // Or two folders.
  std::size_t steps = 4000, audit_steps = 3000;
};

// Returns how many files could not be read.
std::size_t experiment(cli::Run& run, const Options& options);

}  // namespace attribute
