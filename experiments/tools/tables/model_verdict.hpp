// The verdict on one trained model: its decisions, its audit and its certificate.
#pragma once

#include "tools/tables/comparison.hpp"
#include "tools/tables/disclosure.hpp"
#include "tools/tables/verdict.hpp"

namespace tables {

std::string rows_called(fairness::Stratum stratum);  // Such as "truly positive rows".

// What a model stores of its audits.
AuditResult worst_audit(const Comparison& comparison, const Entry& entry, const Subject& subject);

// In paragraphs, of which some may be empty. `saved` says that the run saves this model.
std::vector<std::string> model_verdict(const Comparison& comparison, const Entry& entry,
                                       const fairness::Assessment& majority, const Subject& subject,
                                       bool saved);

}  // namespace tables
