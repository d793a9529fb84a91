// Whether R is of use for a label that its encoder never saw.
#pragma once

#include "methods/fairness/metrics.hpp"

namespace fairness {

struct Transfer {
  Assessment decisions;
  double auc;
};
// Section 2.2's reuse of R: a new MLP learns `y` from `x`, never seeing S. Scored on the test rows.
Transfer transfer_accuracy(const Split& rows, const Rng& rng);

}  // namespace fairness
