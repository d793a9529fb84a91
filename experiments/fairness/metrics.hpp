// Section 3: how accurate a set of decisions is, and how unequal.
#pragma once

#include <limits>

#include "fairness/examples.hpp"
#include "stats/intervals.hpp"

namespace fairness {

// A share that knows how many rows it rests on. With none, its rate is NaN.
struct Tally {
  void add(bool hit) { hits += hit, ++rows; }
  double rate() const { return static_cast<double>(hits) / rows; }
  std::size_t hits = 0, rows = 0;
};

struct GroupTallies {
  Tally accepted;  // P(η(X) = 1 | S = s): parity asks that these be equal.  // (1)
  Tally correct, true_positive, false_positive;
};

struct Scores {
  double delta(double t = 1) const { return accuracy - t * discrimination; }  // (3)

  double accuracy = 0;
  double discrimination = 0;
  bool collapsed = false;  // One decision for everyone: "fair", and useless.
};

struct Assessment : Scores {
  stats::Interval accuracy_interval, discrimination_interval;
  double chance_discrimination = 0;  // What a perfectly fair rule would show on so few rows.
  double equalized_odds_gap = 0;     // The larger gap in true-positive or false-positive rates.
  std::vector<GroupTallies> groups;
};

// `rows.s` may number more than two groups, from 0. A gap is the highest rate minus the lowest.
Assessment assess(const Tensor& decisions, const Examples& rows);

// The decisions of someone who always gives the commoner training label.
Tensor majority_decisions(const Examples& train, std::size_t rows);

// The share of logits whose sign agrees with the target.
double logit_accuracy(const Tensor& logits, const Tensor& targets);

// The chance that a random row of group 1 outscores one of group 0, ties counting half.
double auc(const Tensor& scores, const Tensor& s);
// How far above 0.5 an AUC can get by luck alone, on groups of these sizes.
double auc_luck(std::size_t in_group, std::size_t others);

}  // namespace fairness
