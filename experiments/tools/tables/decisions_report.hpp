// The tables and the figure for one set of decisions.
#pragma once

#include "support/cli/run.hpp"
#include "tools/tables/verdict.hpp"

namespace tables {

void report_intervals(cli::Run& run, const std::string& name,
                      const fairness::Assessment& assessment);

// The gaps between the groups, and each group's rates. `first` holds any leading cells of those.
void report_groups(cli::Run& run, const std::string& name, const fairness::Assessment& assessment,
                   const Subject& subject, const cli::Json& first = cli::Json::object());

void plot_rates(cli::Run& run, const std::string& whose, const fairness::Assessment& assessment,
                const Subject& subject);

// Each that is not empty becomes a paragraph of the report, after `lead`.
void add_verdicts(cli::Run& run, const std::string& lead, const std::vector<std::string>& verdicts);

}  // namespace tables
