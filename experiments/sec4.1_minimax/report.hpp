// The table and the four panels of `minimax`.
#pragma once

#include "sec4.1_minimax/experiment.hpp"

namespace minimax {

// The best AUCs of fresh auditors: on the points as they were, and after each schedule.
struct Audits {
  double before;
  std::vector<double> after{};
};

void report_toy(report::Report& report, const Outcome& outcome, const Audits& audits);

}  // namespace minimax
