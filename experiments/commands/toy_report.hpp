// The table and the four panels of `minimax`.
#pragma once

#include "cli/run.hpp"
#include "fairness/toy.hpp"

namespace commands {

struct ToyOutcome {
  std::string schedule;
  std::vector<fairness::Terms> history{};
  fairness::Examples after{};  // The test points, censored.
  double audit_auc = 0;
};

void report_toy(cli::Run& run, const fairness::Split& before, double raw_auc,
                const std::vector<ToyOutcome>& outcomes);

}  // namespace commands
