// The three lines that open a fit's report. Each is about the saved model, on its test rows.
#pragma once

#include "beyond/criteria/criteria.hpp"
#include "support/report/report.hpp"
#include "tools/tables/disclosure.hpp"
#include "tools/tables/verdict.hpp"

namespace tables {

report::Headline usable_headline(const fairness::Assessment& model,
                                 const fairness::Assessment& majority, bool balanced);

// `limit` is the gap that the user allows, if they named one.
report::Headline fair_headline(const fairness::Assessment& model, const Subject& subject,
                               fairness::Criterion criterion = fairness::Criterion::parity,
                               std::optional<double> limit = {});

// For a model that was trained without differential privacy. `noisy` is whether its R has noise.
report::Headline not_private_headline(const Disclosure& disclosure, bool noisy);

}  // namespace tables
