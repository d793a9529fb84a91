// Section 4 on a toy that can be drawn: two groups of points, before and after the game.
#pragma once

#include <string>
#include <vector>

#include "sec4.1_minimax/toy.hpp"
#include "support/cli/run.hpp"

namespace minimax {

struct ScheduleResult {
  bool gated;
  std::vector<Terms> history;
  fairness::Split after;  // The points, censored.
};

struct Outcome {
  fairness::Split before;
  std::vector<ScheduleResult> schedules{};
};

Outcome experiment(cli::Run& run, std::size_t steps);

}  // namespace minimax
