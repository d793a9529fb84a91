// The tables, figures and verdicts of `alfr` and `alfr fit`.
#pragma once

#include "commands/contest.hpp"
#include "data/dataset.hpp"

namespace commands {

// The report's "data" section, and the data set's notes.
void report_data(cli::Run& run, const io::Dataset& dataset, std::size_t features);

cli::Json interval_row(const std::string& name, const fairness::Assessment& assessment);
// Rates in each group, as rows of a table. `first` holds any leading cells.
cli::Json group_rows(const fairness::Assessment& assessment, const std::vector<std::string>& names,
                     const cli::Json& first = cli::Json::object());

void report_contest(cli::Run& run, const Contest& contest, const std::vector<std::string>& groups);

}  // namespace commands
