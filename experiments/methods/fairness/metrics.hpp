// Section 3: how accurate a set of decisions is, and how unequal.
#pragma once

#include "methods/fairness/examples.hpp"
#include "methods/stats/scores.hpp"
#include "methods/stats/weighted_tally.hpp"

namespace fairness {

using stats::auc;
using stats::logit_accuracy;
using stats::Tally;
using stats::WeightedTally;

struct GroupTallies {
  WeightedTally accepted;  // P(η(X) = 1 | S = s): parity asks that these be equal.  // (1)
  WeightedTally correct, true_positive, false_positive;
};
using Rate = WeightedTally GroupTallies::*;  // One of those, such as &GroupTallies::accepted.

struct Scores {
  double delta(double t = 1) const { return accuracy - t * discrimination; }  // (3)

  double accuracy = 0;
  double discrimination = 0;
  bool collapsed = false;  // One decision for everyone: "fair", and useless.
};

struct Assessment : Scores {
  double balanced_accuracy() const { return (recall.rate() + rejection.rate()) / 2; }

  stats::Interval accuracy_interval, discrimination_interval;
  double chance_discrimination = 0;  // What a perfectly fair rule would show on so few rows.
  double true_positive_gap = 0, false_positive_gap = 0;  // NaN unless two groups have such rows.
  double equalized_odds_gap = 0;                         // The larger of those.
  // Over all groups: decisions, labels, positive rows accepted, and negative rows refused.
  WeightedTally accepted, positive, recall, rejection;
  std::vector<GroupTallies> groups;
};

// `rows.s` may number more than two groups, from 0. A gap is the highest rate minus the lowest.
// With no `weights`, each row is one person.
Assessment assess(const Tensor& decisions, const Examples& rows,
                  const std::vector<stats::RowWeight>& weights = {});

// The decisions of someone who always gives the commoner training label.
Tensor majority_decisions(const Examples& train, std::size_t rows);

}  // namespace fairness
