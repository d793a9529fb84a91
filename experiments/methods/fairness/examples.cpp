#include "methods/fairness/examples.hpp"

#include <algorithm>
#include <stdexcept>

namespace fairness {

Examples Examples::take(const Indices& rows) const {
  using autodiff::take_rows;
  return {take_rows(x, rows), take_rows(y, rows), take_rows(s, rows), take_rows(weight, rows)};
}

ThreeWay<Indices> split_rows(std::size_t rows, std::size_t train_rows, Rng rng) {
  if (train_rows + 2 > rows) throw std::invalid_argument("too few rows to hold any out");
  const Indices order = rng.permutation(rows);
  const auto validation = order.begin() + train_rows;
  const auto test = validation + (rows - train_rows) / 2;
  return {{order.begin(), validation}, {validation, test}, {test, order.end()}};
}

void hide_labels(Examples& rows, double kept_share, Rng rng) {
  for (Real& weight : rows.weight.storage()) weight = rng.uniform() < kept_share;
}

static std::size_t count_in_group(const Tensor& s) {
  return std::count(s.data(), s.data() + s.size(), Real{1});
}

Tensor balancing_weights(const Tensor& s) {
  const std::size_t in_group = count_in_group(s);
  Tensor weights = s;
  for (Real& w : weights.storage()) w = Real{1} / (w == 1 ? in_group : s.size() - in_group);
  return weights;
}

Var side_by_side(Var a, Var b) {
  return transpose(autodiff::concat_rows({transpose(a), transpose(b)}));
}

Var group_gap(Var values, const Tensor& s) {
  const std::size_t in_group = count_in_group(s);
  const Real both_present = in_group > 0 && in_group < s.size();
  const Tensor contrast = both_present * (Real{2} * s - Real{1}) * balancing_weights(s);
  return matmul(tape_of(values).constant(autodiff::reshaped(contrast, {1, s.size()})), values);
}

}  // namespace fairness
