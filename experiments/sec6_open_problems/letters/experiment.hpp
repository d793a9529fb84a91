// Section 6: every picture bears a name. Hide it, knowing only which letters it has.
#pragma once

#include <string>

#include "support/cli/run.hpp"

namespace letters {

struct Options {
  std::string dataset;  // Real faces if they are there, unless another is named.
  std::size_t adversary_steps = 2500, steps = 1200, audit_steps = 1500;
};

void experiment(cli::Run& run, const Options& options);

}  // namespace letters
