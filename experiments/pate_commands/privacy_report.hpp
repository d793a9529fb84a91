// How ε is reported: the number that may be published first, and the private one marked as such.
#pragma once

#include "cli/run.hpp"
#include "privacy/table_pate.hpp"

namespace commands {

// Charges a fresh accountant for the votes, in order, and fills in the report's "privacy" section.
// Returns the plot of ε against the number of queries.
report::Plot report_privacy(cli::Run& run, privacy::Accountant accountant,
                            const privacy::Votes& asked);

// The same for `pate fit`, whose report holds nothing that depends on the votes.
void report_plan(cli::Run& run, const privacy::TablePlan& plan,
                 const privacy::Accountant& accountant);

report::Plot agreement_plot(const privacy::Votes& votes);

}  // namespace commands
