// Section 2.2's open question: a kernel penalty in place of the adversary.
#pragma once

#include "methods/fairness/examples.hpp"

namespace fairness {

// The squared maximum mean discrepancy between the two groups' rows of R, under a Gaussian kernel
// (Gretton et al., 2012). The estimate is unbiased, and 0 if a group has fewer than two rows.
Var squared_mmd(Var R, const Tensor& s, Real bandwidth);

}  // namespace fairness
