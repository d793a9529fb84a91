// The verdict on one trained model: its decisions, its audit and its certificate.
#pragma once

#include "tables/comparison.hpp"
#include "tables/disclosure.hpp"
#include "tables/verdict.hpp"

namespace tables {

std::string rows_called(fairness::Stratum stratum);  // Such as "truly positive rows".

// What a model stores of its audits.
AuditResult worst_audit(const Comparison& comparison, const Entry& entry, const Subject& subject);

// In paragraphs, of which some may be empty. `saved` says that the run saves this model.
std::vector<std::string> model_verdict(const Comparison& comparison, const Entry& entry,
                                       const fairness::Assessment& majority, const Subject& subject,
                                       bool saved);

}  // namespace tables
