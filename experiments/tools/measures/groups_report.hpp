// The tables, figure and verdicts of `divergence`.
#pragma once

#include "beyond/audit/audit.hpp"
#include "support/cli/run.hpp"
#include "tools/tables/verdict.hpp"

namespace measures {

// One group against the rest.
struct GroupAudit {
  std::string group;
  std::size_t inside, outside;  // Test rows.
  std::vector<fairness::Finding> findings;
  bool small;  // Under --min-group, in the whole table.
};

void report_audits(cli::Run& run, const std::vector<GroupAudit>& audits,
                   const tables::Subject& subject);

}  // namespace measures
