// Section 3: how unequal are an ordinary classifier's decisions, and does leaving S out help?
#pragma once

#include <string>

#include "support/cli/run.hpp"

namespace discrimination {

struct Options {
  std::string dataset;  // Adult, or its stand-in, unless another is named.
  std::size_t steps = 2000;
  double t = 1;
};

void experiment(cli::Run& run, const Options& options);

}  // namespace discrimination
