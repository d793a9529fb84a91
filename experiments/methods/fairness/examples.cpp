#include "methods/fairness/examples.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>

#include "autodiff/kernels.hpp"

namespace fairness {

Examples Examples::take(const Indices& rows) const {
  using autodiff::take_rows;
  return {take_rows(x, rows), take_rows(y, rows), take_rows(s, rows), take_rows(weight, rows)};
}

Examples make_examples(Tensor x, Tensor y, Tensor s) {
  const auto require = [](bool holds, const char* what) {
    if (!holds) throw std::invalid_argument(std::string("make_examples: ") + what);
  };
  require(x.dimension() == 2, "x must be shaped (rows, features)");
  const autodiff::Shape column{x.shape(0), 1};
  require(y.shape() == column && s.shape() == column, "y and s must be shaped (rows, 1)");

  const auto is_label = [](Real value) { return value == 0 || value == 1; };
  const auto is_group = [&](Real value) {
    return value >= 0 && value < s.size() && value == std::floor(value);
  };
  require(autodiff::all_finite(x), "x must be finite");
  require(std::ranges::all_of(y.storage(), is_label), "each y must be 0 or 1");
  require(std::ranges::all_of(s.storage(), is_group), "each s must be a group's number, from 0");
  return {std::move(x), std::move(y), std::move(s), autodiff::full(column, 1)};
}

ThreeWay<Indices> split_rows(std::size_t rows, std::size_t train_rows, Rng rng) {
  if (train_rows + 2 > rows) throw std::invalid_argument("too few rows to hold any out");
  const Indices order = rng.permutation(rows);
  const auto validation = order.begin() + train_rows;
  const auto test = validation + (rows - train_rows) / 2;
  return {{order.begin(), validation}, {validation, test}, {test, order.end()}};
}

Split split_examples(const Examples& all, std::size_t train_rows, Rng rng) {
  const ThreeWay<Indices> rows = split_rows(all.size(), train_rows, rng);
  return {all.take(rows.train), all.take(rows.validation), all.take(rows.test)};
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
