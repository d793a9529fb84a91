// The flags of the `pate` experiment, and the few things in which its two recipes differ.
#pragma once

#include "pate_commands/mnist_report.hpp"

namespace commands {

struct Recipe {
  std::size_t teachers;
  double budget;
  privacy::Accountant unspent;
  // Which `count` of the public images to ask about.
  std::function<autodiff::Indices(const privacy::PublicImages&, std::size_t count)> questions;
  // Trains the student on the outcome's answers. It also notes what the first few of them alone
  // would have given, which costs no more privacy.
  std::function<void(PateOutcome&, const privacy::AfterEpoch&)> teach;
};

struct PateOptions {
  std::string dataset;
  std::size_t epochs;
  bool baseline;
  Recipe recipe;
};

// Declares the flags, and starts the run.
PateOptions start_experiment(cli::Run& run);

}  // namespace commands
