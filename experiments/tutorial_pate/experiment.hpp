// PATE: teachers learn from private images, and a student learns only from their noisy vote.
#pragma once

#include <cmath>
#include <string>

#include "support/cli/run.hpp"

namespace pate {

// The defaults are the tutorial's.
struct Options {
  std::string dataset;  // MNIST, or its stand-in, unless another is named.
  std::size_t teachers = 100, epochs = 20;
  double gamma = 0.2;  // The noise has scale 1/γ. The tutorial calls this number epsilon.
  double budget = HUGE_VAL, delta = 1e-5;
  bool baseline = true;
};

// False if --shard gave this call only a part of the teachers. It then has no report.
bool experiment(cli::Run& run, const Options& options);

}  // namespace pate
