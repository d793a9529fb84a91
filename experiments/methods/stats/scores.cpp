#include "methods/stats/scores.hpp"

#include <algorithm>
#include <cmath>

#include "methods/stats/intervals.hpp"

namespace stats {

using autodiff::Real;

double agreement(const autodiff::Indices& a, const autodiff::Indices& b) {
  double same = 0;
  for (std::size_t i = 0; i < a.size(); ++i) same += a[i] == b.at(i);
  return same / a.size();
}

double logit_accuracy(const Tensor& logits, const Tensor& targets) {
  Tally correct;
  for (std::size_t i = 0; i < logits.size(); ++i) {
    correct.add((logits.flat(i) > 0) == (targets.flat(i) == 1));
  }
  return correct.rate();
}

double auc(const Tensor& scores, const Tensor& s) {
  std::vector<Real> zeros, ones;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    (s.flat(i) == 1 ? ones : zeros).push_back(scores.flat(i));
  }
  if (zeros.empty() || ones.empty()) return NAN;
  std::ranges::sort(zeros);
  double wins = 0;
  for (const Real score : ones) {
    const auto [first_tie, past_ties] = std::equal_range(zeros.begin(), zeros.end(), score);
    wins += (first_tie - zeros.begin()) + 0.5 * (past_ties - first_tie);
  }
  return wins / ones.size() / zeros.size();
}

// With nothing to find, the AUC is the Mann-Whitney statistic. Its tails are lighter than those of
// a normal variable, so on small groups this errs towards finding nothing.
double auc_luck(std::size_t in_group, std::size_t others, double chance) {
  const double standard_error = std::sqrt((in_group + others + 1.0) / (12.0 * in_group * others));
  return normal_quantile_above(chance) * standard_error;
}

// Better than luck, and never under 0.7; but a handful of rows must be able to pass.
double clear_auc(std::size_t in_group, std::size_t others) {
  return std::clamp(0.5 + auc_luck(in_group, others), 0.7, 0.95);
}

}  // namespace stats
