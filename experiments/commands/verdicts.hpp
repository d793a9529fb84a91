// What the numbers mean, for someone who has not read the paper.
#pragma once

#include <string>

#include "fairness/metrics.hpp"

namespace commands {

std::string parity_verdict(const fairness::Assessment& model);
std::string decision_verdict(const fairness::Assessment& model, const fairness::Assessment& majority);

// How far above 0.5 the best of several auditors can get by luck, on groups of these sizes.
double auc_luck(std::size_t in_group, std::size_t others);
std::string audit_verdict(double auc, double raw_auc, const fairness::Assessment& test);

}  // namespace commands
