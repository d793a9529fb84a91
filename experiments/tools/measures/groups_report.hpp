// The tables, figure and verdicts of `divergence`.
#pragma once

#include "beyond/audit/audit.hpp"
#include "support/report/report.hpp"
#include "tools/tables/verdict.hpp"

namespace measures {

// One group against the rest.
struct GroupAudit {
  std::string group;
  std::size_t inside, outside;  // Test rows.
  std::vector<fairness::Finding> findings;
  bool small;  // Under --min-group, in the whole table.
};

void report_audits(report::Report& report, const std::vector<GroupAudit>& audits,
                   const tables::Subject& subject);

}  // namespace measures
