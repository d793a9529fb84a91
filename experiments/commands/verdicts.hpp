// What the numbers mean, for someone who has not read the paper.
#pragma once

#include <string>

#include "fairness/metrics.hpp"

namespace commands {

std::string parity_verdict(const fairness::Assessment& model);
std::string decision_verdict(const fairness::Assessment& model,
                             const fairness::Assessment& majority);

// `subject` is what was audited; the counts are of test rows.
std::string audit_verdict(const std::string& subject, double auc, std::size_t in_group,
                          std::size_t others);

}  // namespace commands
