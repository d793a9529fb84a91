#include "methods/stats/weighted_tally.hpp"

#include <algorithm>

namespace stats {

void WeightedTally::add(bool hit, RowWeight weight) {
  rows += weight.people;
  if (hit) hits += weight.people;
  weights_[hit] += weight.people * weight.each;
  squared_weights_[hit] += weight.people * weight.each * weight.each;
}

// The mean weight of a row, if rows are picked in proportion to their weights.
double WeightedTally::typical_weight() const {
  return (squared_weights_[0] + squared_weights_[1]) / (weights_[0] + weights_[1]);
}

Proportion WeightedTally::effective_within(const WeightedTally& whole) const {
  if (rows == 0) return {rate(), 0};
  const double total = weights_[0] + weights_[1];
  // Kish's effective sample size, which is right if the weights say nothing about the outcome.
  const double kish = total / typical_weight();
  // An outcome that was never seen may belong to rare, heavy rows.
  if (hits == 0 || hits == rows) return {rate(), std::min(kish, total / whole.typical_weight())};

  // Weights that follow the outcome can add to the variance. The delta method allows for that.
  const double p = rate();
  const double q = weights_[0] / total;
  const double variance =
      (squared_weights_[1] * q * q + squared_weights_[0] * p * p) / (total * total);
  return {p, std::min(kish, p * q / variance)};
}

}  // namespace stats
