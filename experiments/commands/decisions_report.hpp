// How one set of decisions is reported: all of `discrimination`, and part of each contest.
#pragma once

#include "cli/run.hpp"
#include "fairness/metrics.hpp"

namespace commands {

cli::Json interval_row(const std::string& name, const fairness::Assessment& assessment);

// Rates in each group, as rows of a table. `first` holds any leading cells.
cli::Json group_rows(const fairness::Assessment& assessment, const std::vector<std::string>& names,
                     const cli::Json& first = cli::Json::object());

// The intervals, the groups' rates, their figure and the verdict.
void report_groups(cli::Run& run, const fairness::Assessment& assessment,
                   const std::vector<std::string>& names);

}  // namespace commands
