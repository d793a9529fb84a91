// How far apart the groups are in one rate, and whether chance could explain it.
#pragma once

#include "methods/fairness/metrics.hpp"

namespace fairness {

// With fewer than two groups, every figure is NaN.
struct Disparity {
  Indices groups{};  // Those that were compared.
  std::size_t highest = 0, lowest = 0;
  double gap = NAN, ratio = NAN;       // The ratio is the lowest rate over the highest.
  stats::Interval interval{NAN, NAN};  // Of the gap.
  double p_value = NAN;                // Of the test that all their rates are equal.
};

Disparity disparity_among(const Indices& groups, const Assessment& assessment, Rate rate);
// Among all the groups that have any rows for this rate.
Disparity disparity_of(const Assessment& assessment, Rate rate);

}  // namespace fairness
