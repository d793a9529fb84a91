// Fresh classifiers that try to read something from a frozen representation.
#pragma once

#include <string>

#include "fairness/metrics.hpp"

namespace fairness {

struct Finding {
  std::string auditor;
  double auc, balanced_accuracy;
  double h_divergence;  // Of this auditor and its inverse: a lower bound for any class with them.
};

// An even sample of as many rows as an auditor has time to learn from.
Examples for_audit(const Examples& train);

// Logistic, MLP and nearest-neighbour auditors learn S from the training rows' `x`, and are scored
// on the test rows. Both groups must be present in each part.
std::vector<Finding> audit(const Split& rows, const Rng& rng);

// For an R that was learned on the training rows, and may hide S better there than elsewhere. Each
// auditor gets a second try, learning from the validation rows alone, and keeps its better score.
std::vector<Finding> audit_learned(const Split& rows, const Rng& rng);

// The highest AUC. Choosing on test rows errs against the representation, as an audit should.
double strongest_auc(const std::vector<Finding>& findings);

// Section 2.2's reuse of R: a new MLP learns `y` from `x`, never seeing S. Scored on the test rows.
Assessment reuse(const Split& rows, const Rng& rng);

}  // namespace fairness
