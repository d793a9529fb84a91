// Could several groups' rates differ as much as they do by chance alone?
#pragma once

#include "methods/stats/intervals.hpp"

namespace fairness {

// The p-value for two or more groups having one true rate. Where counts are large it is Pearson's
// χ² test. Elsewhere it is Fisher's exact test, which for over two groups is simulated from a fixed
// seed, and is then never under 1 in 20,000.
double equal_rates_p_value(const std::vector<stats::Proportion>& groups);

}  // namespace fairness
