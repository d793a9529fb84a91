// A rate among rows that need not count equally.
#pragma once

#include <array>

#include "methods/stats/intervals.hpp"

namespace stats {

// A line of a table of counts is many people. A survey's row is one person, who stands for many.
struct RowWeight {
  std::size_t people = 1;
  double each = 1;
};

class WeightedTally {
 public:
  void add(bool hit, RowWeight weight = {});
  double rate() const { return weights_[1] / (weights_[0] + weights_[1]); }  // NaN with no rows.
  // The rate, with the size of an unweighted sample that would measure it as precisely.
  Proportion effective() const { return effective_within(*this); }
  // The same, for some of the rows of `whole`, which shows what the rows not seen here may weigh.
  Proportion effective_within(const WeightedTally& whole) const;

  std::size_t hits = 0, rows = 0;  // People who were observed, whatever they stand for.

 private:
  double typical_weight() const;

  std::array<double, 2> weights_{}, squared_weights_{};  // Summed over the misses, and the hits.
};

}  // namespace stats
