// Fresh classifiers that try to read something from a frozen representation.
#pragma once

#include <string>

#include "methods/fairness/censor.hpp"
#include "methods/fairness/metrics.hpp"

namespace fairness {

struct Finding {
  std::string auditor;
  double auc, balanced_accuracy;
  double h_divergence;  // Of this auditor and its inverse: a lower bound for any class with them.
};

// Logistic, MLP and nearest-neighbour auditors learn to tell one group from the rest, from the `x`
// of up to 100,000 training rows, and are scored on the test rows. Each part needs both sides.
std::vector<Finding> audit(const Split& rows, const Rng& rng, std::size_t group = 1);

// Audits R as the censor would release it. R may hide S better on the rows that it was learned on,
// so each auditor gets a second try, from the validation rows alone, and keeps its better score.
std::vector<Finding> audit_release(const Censor& censor, const Split& raw, const Rng& noise,
                                   const Rng& rng);

// How many AUCs each of those tries. Every one is a chance of a false alarm.
constexpr std::size_t scores_of_audit = 3;
constexpr std::size_t scores_of_release_audit = 2 * scores_of_audit;

// The highest AUC. Choosing on test rows errs against the representation, as an audit should.
double strongest_auc(const std::vector<Finding>& findings);

}  // namespace fairness
