// The table, the figure and the verdict of `attribute`.
#pragma once

#include "sec6_open_problems/attribute/auditors.hpp"

namespace attribute {

struct Outcome {
  std::string name;
  Pictures test;  // The test pictures, as the method left them.
  std::vector<fairness::Finding> findings;
};

// `outcomes` starts with the untouched pictures. `as_group` are the test pictures decoded as 0
// and 1.
void report_outcomes(report::Report& report, const photos::TwoGroups& data,
                     const std::vector<Outcome>& outcomes, const std::array<Pictures, 2>& as_group);

}  // namespace attribute
