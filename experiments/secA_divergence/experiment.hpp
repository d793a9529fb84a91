// Appendix A: the H-divergence between the groups' R bounds the discrimination of any classifier in
// H.
#pragma once

#include <string>

#include "support/cli/run.hpp"

namespace divergence {

struct Options {
  std::string dataset;  // Adult, or its stand-in, unless another is named.
  std::size_t steps = 8000;
};

void experiment(cli::Run& run, const Options& options);

}  // namespace divergence
