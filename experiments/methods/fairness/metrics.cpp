#include "methods/fairness/metrics.hpp"

#include <algorithm>
#include <cmath>

namespace fairness {

// One rate of each group that has rows for it.
static std::vector<stats::Proportion> rates_of(const std::vector<GroupTallies>& groups, Rate rate) {
  std::vector<stats::Proportion> rates;
  for (const GroupTallies& group : groups) {
    if ((group.*rate).rows > 0) rates.push_back((group.*rate).effective_within(group.accepted));
  }
  return rates;
}

static double gap_of(const std::vector<stats::Proportion>& rates) {
  if (rates.size() < 2) return NAN;
  // [eq2]
  const auto [low, high] = std::ranges::minmax(rates, {}, &stats::Proportion::rate);
  return high.rate - low.rate;
  // [/eq2]
}

Assessment assess(const Tensor& decisions, const Examples& rows,
                  const std::vector<stats::RowWeight>& weights) {
  autodiff::require_shapes(decisions.shape() == rows.s.shape(), "assess", decisions.shape(),
                           rows.s.shape());
  Assessment a;
  WeightedTally correct;
  for (std::size_t i = 0; i < decisions.size(); ++i) {
    const auto s = static_cast<std::size_t>(rows.s.flat(i));
    a.groups.resize(std::max({a.groups.size(), s + 1, std::size_t{2}}));
    GroupTallies& group = a.groups[s];
    const stats::RowWeight weight = weights.empty() ? stats::RowWeight{} : weights.at(i);
    const bool decision = decisions.flat(i) == 1;
    const bool label = rows.y.flat(i) == 1;
    a.accepted.add(decision, weight);
    group.accepted.add(decision, weight);
    if (rows.weight.flat(i) == 0) continue;
    correct.add(decision == label, weight);
    group.correct.add(decision == label, weight);
    a.positive.add(label, weight);
    if (label) {
      group.true_positive.add(decision, weight);
      a.recall.add(decision, weight);
    } else {
      group.false_positive.add(decision, weight);
      a.rejection.add(!decision, weight);
    }
  }

  a.accuracy = correct.rate();
  a.accuracy_interval = stats::share_interval(a.accuracy, correct.effective().rows);
  a.collapsed = a.accepted.hits == 0 || a.accepted.hits == a.accepted.rows;

  const std::vector<stats::Proportion> rates = rates_of(a.groups, &GroupTallies::accepted);
  a.discrimination = rates.size() < 2 ? 0 : gap_of(rates);
  a.discrimination_interval = stats::gap_interval(rates);
  a.chance_discrimination = stats::gap_by_chance(rates, a.accepted.rate());

  a.true_positive_gap = gap_of(rates_of(a.groups, &GroupTallies::true_positive));
  a.false_positive_gap = gap_of(rates_of(a.groups, &GroupTallies::false_positive));
  const bool both = !std::isnan(a.true_positive_gap) && !std::isnan(a.false_positive_gap);
  a.equalized_odds_gap = both ? std::max(a.true_positive_gap, a.false_positive_gap) : NAN;
  return a;
}

Tensor majority_decisions(const Examples& train, std::size_t rows) {
  Tally positive;
  for (std::size_t i = 0; i < train.size(); ++i) {
    if (train.weight.flat(i) > 0) positive.add(train.y.flat(i) == 1);
  }
  return autodiff::full({rows, 1}, positive.rate() > 0.5);
}

}  // namespace fairness
