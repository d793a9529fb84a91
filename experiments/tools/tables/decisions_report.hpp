// The tables and the figure for one set of decisions.
#pragma once

#include "support/report/report.hpp"
#include "tools/tables/verdict.hpp"

namespace tables {

void report_intervals(report::Report& report, const std::string& name,
                      const fairness::Assessment& assessment);

// The gaps between the groups, and each group's rates. `first` holds any leading cells of those.
void report_groups(report::Report& report, const std::string& name,
                   const fairness::Assessment& assessment, const Subject& subject,
                   const report::Json& first = report::Json::object());

void plot_rates(report::Report& report, const std::string& whose,
                const fairness::Assessment& assessment, const Subject& subject);

// Each that is not empty becomes a paragraph of the report, after `lead`.
void add_verdicts(report::Report& report, const std::string& lead,
                  const std::vector<std::string>& verdicts);

}  // namespace tables
