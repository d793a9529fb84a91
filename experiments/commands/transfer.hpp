// Section 2.2: is R of use for a label that its encoder never saw?
#pragma once

#include "commands/contest.hpp"

namespace commands {

// `second_labels` holds the contest's rows, with that other label as their Y.
void report_transfer(cli::Run& run, const Contest& contest, const fairness::Split& second_labels);

}  // namespace commands
