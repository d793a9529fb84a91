// The accountant's report: the ε that may be published first, and the secret one marked as such.
#pragma once

#include "methods/privacy/accountant.hpp"
#include "support/report/report.hpp"

namespace pate {

// The "privacy" section.
void report_privacy(report::Report& report, const privacy::Accountant& accountant);
report::Plot cost_plot(const privacy::Accountant& accountant);  // ε against the number of queries.
inline const std::string cost_caption = "Close votes put the dashed ε on top of the solid one.";

report::Plot agreement_plot(const privacy::Votes& votes);

}  // namespace pate
