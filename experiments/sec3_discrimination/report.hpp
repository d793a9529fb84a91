// The table and the figure of `discrimination`.
#pragma once

#include <string>

#include "sec3_discrimination/measures.hpp"
#include "support/report/report.hpp"

namespace discrimination {

struct Results {
  Measures true_labels, with_s, without_s, majority;
};

// `group` names the rows whose S is 1.
void report_results(report::Report& report, const Results& results, const std::string& group,
                    double t);

}  // namespace discrimination
