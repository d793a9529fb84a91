// Arithmetic on the logarithms of probabilities far too small for a double.
#pragma once

namespace privacy {

double log_add(double log_a, double log_b);  // log(a + b)
double log_one_minus(double log_p);          // log(1 − p)
double log_normal_tail(double z);            // log P(N(0, 1) > z)

}  // namespace privacy
