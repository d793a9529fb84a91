#include "methods/fairness/h_divergence.hpp"

#include <algorithm>
#include <cmath>

namespace fairness {

// [def3]
HypothesisClass symmetrical(const HypothesisClass& H) {
  HypothesisClass both = H;
  for (const Hypothesis& eta : H) both.emplace_back([eta](auto row) { return !eta(row); });
  return both;
}
// [/def3]

static double expectation(const Hypothesis& eta, const Distribution& X) {
  const std::size_t width = X.points.shape(1);
  double total = 0;
  for (std::size_t i = 0; i < X.points.shape(0); ++i) {
    if (eta({X.points.data() + i * width, width})) total += X.probabilities.at(i);
  }
  return total;
}

// [def4]
double h_divergence(const HypothesisClass& H, const Distribution& X0, const Distribution& X1) {
  double supremum = 0;
  for (const Hypothesis& eta : H) {
    supremum = std::max(supremum, 2 * std::abs(expectation(eta, X0) - expectation(eta, X1)));
  }
  return supremum;
}
// [/def4]

static Distribution each_row_alike(const Tensor& sample) {
  return {sample, std::vector<double>(sample.shape(0), 1.0 / sample.shape(0))};
}

// The paper swaps the two sample sizes. Each sum is divided here by its own.
// [def5]
double empirical_h_divergence(const HypothesisClass& H, const Tensor& A, const Tensor& B) {
  const Distribution a = each_row_alike(A);
  const Distribution b = each_row_alike(B);
  double supremum = 0;
  for (const Hypothesis& eta : H) {
    supremum = std::max(supremum, 2 * (expectation(eta, a) - expectation(eta, b)));
  }
  return supremum;
}
// [/def5]

// [lemma1]
double lemma1_margin(double vc_dimension, double m, double delta, double factor) {
  return factor * std::sqrt((vc_dimension * std::log(2 * m) + std::log(2 / delta)) / m);
}
// [/lemma1]

// [lemma2]
double most_discrimination(const HypothesisClass& H, const Tensor& R0, const Tensor& R1) {
  return empirical_h_divergence(H, R0, R1) / 2;  // (11)
}
// [/lemma2]

}  // namespace fairness
