#include "methods/stats/scores.hpp"

#include <algorithm>
#include <cmath>

namespace stats {

using autodiff::Real;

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

// Two and a half standard errors of the Mann-Whitney statistic when there is nothing to find.
double auc_luck(std::size_t in_group, std::size_t others) {
  return 2.5 * std::sqrt((in_group + others + 1.0) / (12.0 * in_group * others));
}

// Better than luck, and never under 0.7; but a handful of rows must be able to pass.
double clear_auc(std::size_t in_group, std::size_t others) {
  return std::clamp(0.5 + auc_luck(in_group, others), 0.7, 0.95);
}

}  // namespace stats
