#include "tools/tables/reconstruction.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "autodiff/kernels.hpp"

namespace tables {
namespace {

using std::size_t;

// Squared error makes the decoder's outputs for indicators into probabilities, but only roughly.
void make_probabilities(std::vector<double>& outputs) {
  for (double& p : outputs) p = std::clamp(p, 1e-9, 1.0);
  if (outputs.size() == 1) return;
  const double total = std::accumulate(outputs.begin(), outputs.end(), 0.0);
  for (double& p : outputs) p /= total;
}

size_t draw_index(const Real* outputs, size_t count, nn::Rng& rng) {
  std::vector<double> p(outputs, outputs + count);
  make_probabilities(p);
  double left = rng.uniform();
  for (size_t j = 0; j + 1 < count; ++j) {
    left -= p[j];
    if (left < 0) return j;
  }
  return count - 1;
}

// The biases to add to `count` outputs, so that their probabilities average to `shares`.
std::vector<Real> matching_biases(const Tensor& rebuilt, size_t offset, size_t count,
                                  const Real* shares) {
  constexpr size_t rounds = 20;
  const size_t rows = rebuilt.shape(0);
  std::vector<Real> biases(count);
  std::vector<double> p(count);
  for (size_t round = 0; round < rounds; ++round) {
    std::vector<double> mean(count);
    for (size_t row = 0; row < rows; ++row) {
      const Real* outputs = &rebuilt(row, offset);
      for (size_t j = 0; j < count; ++j) p[j] = outputs[j] + biases[j];
      make_probabilities(p);
      for (size_t j = 0; j < count; ++j) mean[j] += p[j] / rows;
    }
    for (size_t j = 0; j < count; ++j) biases[j] += shares[j] - mean[j];
  }
  return biases;
}

std::vector<Real> quantiles_of(std::vector<Real> values) {
  std::ranges::sort(values);
  std::vector<Real> quantiles(Marginal::size);
  for (size_t k = 0; k < quantiles.size(); ++k) {
    quantiles[k] = values[(2 * k + 1) * values.size() / (2 * quantiles.size())];
  }
  return quantiles;
}

// The fewest decimals, up to six, that write x to within `error`.
double tidied(double x, double error) {
  for (double unit = 1; unit <= 1e6; unit *= 10) {
    const double rounded = std::round(x * unit) / unit;
    if (std::abs(rounded - x) <= error) return rounded;
  }
  return x;
}

// `rebuilt` is X̂ for the `sample` of x's rows.
Marginal learn_marginal(const Feature& feature, size_t offset, const Tensor& x,
                        const Indices& sample, const Tensor& rebuilt, nn::Rng& rng) {
  std::vector<Real> values;
  for (size_t row = 0; row < x.shape(0); ++row) {
    if (!feature.flags_missing || x(row, offset + 1) == 0) values.push_back(x(row, offset));
  }
  if (values.empty()) values.push_back(0);
  const size_t rows = sample.size();
  double squared_error = 0;
  for (size_t i = 0; i < rows; ++i) {
    squared_error += std::pow(x(sample[i], offset) - rebuilt(i, offset), 2) / rows;
  }
  const Real noise = std::sqrt(squared_error);
  std::vector<Real> noisy(rows);
  for (size_t row = 0; row < rows; ++row) noisy[row] = rebuilt(row, offset) + noise * rng.normal();
  return {noise, quantiles_of(std::move(noisy)), quantiles_of(std::move(values))};
}

// The cell's value, which standardising to a float has blurred in its seventh digit.
double in_own_unit(const Feature& feature, Real standardised) {
  const double error = 2e-7 * std::abs(feature.scale * standardised) + 1e-9 * feature.scale;
  return tidied(feature.mean + feature.scale * standardised, error);
}

// Quantile mapping: the noisy output's rank among such outputs is the value's among the values.
double drawn_number(const Feature& feature, const Marginal& marginal, Real output, nn::Rng& rng) {
  const std::vector<Real>& values = marginal.values;
  const Real noisy = output + marginal.noise * rng.normal();
  const size_t rank = std::ranges::lower_bound(marginal.outputs, noisy) - marginal.outputs.begin();
  if (rank == 0) return in_own_unit(feature, values.front());
  if (rank == values.size()) return in_own_unit(feature, values.back());
  const double below = in_own_unit(feature, values[rank - 1]);
  const double above = in_own_unit(feature, values[rank]);

  // A value that fills several quantiles may be a code, or the 0 that most rows have. Between two
  // others, any number with as many decimals will do.
  if (std::ranges::count(values, values[rank - 1]) > 1 ||
      std::ranges::count(values, values[rank]) > 1) {
    return rng.uniform() < 0.5 ? below : above;
  }
  const double between = rng.uniform(below, above);
  for (double unit = 1; unit <= 1e6; unit *= 10) {
    const auto rounded = [&](double x) { return std::round(x * unit) / unit; };
    if (rounded(below) == below && rounded(above) == above) return rounded(between);
  }
  return between;
}

// Without marginals, the bins show a column that is mostly one value, and the range a whole one.
double estimated_number(const Feature& feature, const Real* outputs, nn::Rng& rng) {
  if (!feature.bins.empty()) {
    const Real* of_bins = outputs + 1 + feature.flags_missing;
    const size_t bins = feature.bins.size();
    if (rng.uniform() >= std::accumulate(of_bins, of_bins + bins, 0.0)) return feature.usual;
    return feature.bins[draw_index(of_bins, bins, rng)];
  }
  const FittedRange& range = feature.range;
  const double x = std::clamp(feature.mean + feature.scale * outputs[0], range.low, range.high);
  const bool whole = range.least >= 1 && range.low == std::round(range.low) &&
                     range.high == std::round(range.high);
  return whole ? std::round(x) : tidied(x, 1e-4 * feature.scale);
}

std::string drawn_cell(const TableModel& model, size_t f, const Real* outputs, nn::Rng& rng) {
  const Feature& feature = model.encoder.features[f];
  if (!feature.numeric()) {
    if (feature.categories.size() == 2)
      return feature.spellings[rng.uniform() < outputs[0] ? 1 : 0];
    return feature.spellings[draw_index(outputs, feature.width(), rng)];
  }
  if (feature.flags_missing && rng.uniform() < outputs[1]) return "";
  const auto marginal = model.marginals.find(f);
  const double x = marginal == model.marginals.end()
                       ? estimated_number(feature, outputs, rng)
                       : drawn_number(feature, marginal->second, outputs[0], rng);
  // Adding 0 turns −0 into 0.
  return fmt::format("{:.12g}{}", x + 0.0, feature.range.sign == "%" ? "%" : feature.unit);
}

}  // namespace

void calibrate_reconstruction(TableModel& model, const Tensor& x, const nn::Rng& rng) {
  // A small table is gone through several times, each with its own noise.
  constexpr size_t rows = 4096;
  nn::Rng draws = rng.stream("reconstruction");
  const Indices order = draws.permutation(x.shape(0));
  Indices sample(rows);
  for (size_t i = 0; i < rows; ++i) sample[i] = order[i % order.size()];
  const Tensor R = model.censor.release(autodiff::take_rows(x, sample), draws);
  const Tensor rebuilt = model.censor.reconstruct(R);
  const Tensor shares = autodiff::sum_to(x, {x.shape(1)}) / x.shape(0);

  Tensor& bias = model.censor.dec.layers.back().bias.value;
  const auto match_shares = [&](size_t first, size_t count) {
    const std::vector<Real> biases = matching_biases(rebuilt, first, count, &shares(first));
    for (size_t j = 0; j < count; ++j) bias(first + j) += biases[j];
  };
  size_t offset = 0;
  for (size_t f = 0; f < model.encoder.features.size(); ++f) {
    const Feature& feature = model.encoder.features[f];
    if (feature.numeric()) {
      model.marginals[f] = learn_marginal(feature, offset, x, sample, rebuilt, draws);
      if (feature.flags_missing) match_shares(offset + 1, 1);
    } else {
      match_shares(offset, feature.width());
    }
    offset += feature.width();
  }
}

std::vector<std::string> reconstructed_row(const TableModel& model, const Real* row, nn::Rng& rng) {
  std::map<size_t, std::string> by_position;
  for (size_t f = 0; f < model.encoder.features.size(); ++f) {
    const Feature& feature = model.encoder.features[f];
    if (!feature.sensitive) by_position[feature.position] = drawn_cell(model, f, row, rng);
    row += feature.width();
  }
  std::vector<std::string> cells;
  cells.reserve(by_position.size());
  for (const auto& [position, cell] : by_position) cells.push_back(cell);
  return cells;
}

}  // namespace tables
