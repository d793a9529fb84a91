#include "methods/stats/weighted_tally.hpp"

#include <algorithm>

namespace stats {

void WeightedTally::add(bool hit, RowWeight weight) {
  rows += weight.people;
  if (hit) hits += weight.people;
  weights_[hit] += weight.people * weight.each;
  squared_weights_[hit] += weight.people * weight.each * weight.each;
}

Proportion WeightedTally::effective() const {
  if (rows == 0) return {rate(), 0};
  const double total = weights_[0] + weights_[1];
  // Kish's effective sample size, which is right if the weights say nothing about the outcome.
  const double kish = total * total / (squared_weights_[0] + squared_weights_[1]);
  if (hits == 0 || hits == rows) return {rate(), kish};

  // If they do, the rate may vary more than that. This is its variance by the delta method.
  const double p = rate();
  const double q = weights_[0] / total;
  const double variance =
      (squared_weights_[1] * q * q + squared_weights_[0] * p * p) / (total * total);
  return {p, std::min(kish, p * q / variance)};
}

}  // namespace stats
