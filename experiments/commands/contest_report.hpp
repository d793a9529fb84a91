// The tables, figures and verdicts of `alfr` and `alfr fit`.
#pragma once

#include "commands/contest.hpp"

namespace commands {

void report_contest(cli::Run& run, const Contest& contest, const std::vector<std::string>& groups);

}  // namespace commands
