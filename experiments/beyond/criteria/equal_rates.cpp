#include "beyond/criteria/equal_rates.hpp"

#include <algorithm>
#include <cmath>

#include "nn/random.hpp"

namespace fairness {
namespace {

// Tables that are equally likely must count alike, whatever the rounding in their logarithms.
constexpr double log_tolerance = 1e-4;

constexpr double rounding_error = 1e-3;  // In a count.
constexpr double few = 3;                // Hits that a group expects.

// Whole numbers, held as doubles for the arithmetic.
struct Counts {
  double hits = 0, rows = 0;
};

// The simulation asks for the same few thousand of these again and again.
double log_factorial(double n) {
  static const std::vector<double> known = [] {
    std::vector<double> values(20'000);
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = std::lgamma(i + 1.0);
    return values;
  }();
  return n < known.size() ? known[static_cast<std::size_t>(n)] : std::lgamma(n + 1);
}

double log_choose(double n, double k) {
  return log_factorial(n) - log_factorial(k) - log_factorial(n - k);
}

// The hypergeometric distribution: the hits among `rows` rows that are drawn from `all`.
struct Hypergeometric {
  double least() const { return std::max(0.0, rows - (all.rows - all.hits)); }
  double most() const { return std::min(rows, all.hits); }
  double log_probability(double hits) const {
    return log_choose(all.hits, hits) + log_choose(all.rows - all.hits, rows - hits) -
           log_choose(all.rows, rows);
  }
  double draw(nn::Rng& rng) const;

  Counts all;
  double rows;
};

double Hypergeometric::draw(nn::Rng& rng) const {
  if (least() == most()) return least();
  const double rate = all.hits / all.rows;
  const double mean = rows * rate;
  const double deviation = std::sqrt(mean * (1 - rate) * (all.rows - rows) / (all.rows - 1));
  constexpr double as_good_as_normal = 15;  // The walk below takes longer as the deviation grows.
  if (deviation > as_good_as_normal) return std::round(mean + deviation * rng.normal());

  // Walk up from far in the lower tail, until the probabilities add up to a uniform draw.
  double hits = std::max(least(), std::floor(mean - 6 * (deviation + 1)));
  double probability = std::exp(log_probability(hits));
  double left = rng.uniform() - probability;
  while (left > 0 && probability > 0 && hits < most()) {
    const double misses_not_drawn = (all.rows - all.hits) - (rows - hits);
    probability *= (all.hits - hits) * (rows - hits) / ((hits + 1) * (misses_not_drawn + 1));
    left -= probability;
    hits += 1;
  }
  return hits;
}

// [fisher]
double fisher_p_value(Counts group, Counts all) {
  const Hypergeometric by_chance{all, group.rows};
  const double observed = by_chance.log_probability(group.hits);
  double p = 0;
  for (std::size_t hits = by_chance.least(); hits <= by_chance.most(); ++hits) {
    const double log_probability = by_chance.log_probability(hits);
    if (log_probability <= observed + log_tolerance) p += std::exp(log_probability);
  }
  return std::min(p, 1.0);
}
// [/fisher]

// A table's probability is proportional to the number of ways to choose its hits.
double log_ways(const std::vector<Counts>& groups) {
  double total = 0;
  for (const Counts& group : groups) total += log_choose(group.rows, group.hits);
  return total;
}

// Shares the hits out afresh, as if they had nothing to do with the groups.
void shuffle_hits(std::vector<Counts>& groups, Counts left, nn::Rng& rng) {
  for (Counts& group : groups) {
    group.hits = Hypergeometric{left, group.rows}.draw(rng);
    left.hits -= group.hits;
    left.rows -= group.rows;
  }
}

// With more groups there are too many tables to list, so we sample them. The observed table counts
// as the first. Stopping once enough are as unlikely leaves p valid (Besag and Clifford, 1991).
double simulated_fisher_p_value(std::vector<Counts> groups, Counts all) {
  constexpr std::size_t most_tables = 20'000;
  constexpr std::size_t enough = 400;  // This gives p to about a twentieth of itself.
  const double observed = log_ways(groups);
  nn::Rng rng{0};
  std::size_t tables = 1;
  std::size_t as_unlikely = 1;
  while (tables < most_tables && as_unlikely < enough) {
    shuffle_hits(groups, all, rng);
    ++tables;
    if (log_ways(groups) <= observed + log_tolerance) ++as_unlikely;
  }
  return static_cast<double>(as_unlikely) / tables;
}

// [chi-squared]
double pearson_p_value(const std::vector<stats::Proportion>& groups, double r) {
  double chi_squared = 0;
  for (const stats::Proportion& group : groups) {
    chi_squared += group.rows * std::pow(group.rate - r, 2) / (r * (1 - r));
  }
  return stats::chi_squared_tail(chi_squared, groups.size() - 1);
}
// [/chi-squared]

// Under survey weights, the effective counts are not whole. Where a group expects only a hit or
// two, rounding to the nearest would add a spread of its own, so we round towards what it expects.
Counts whole_counts(const stats::Proportion& group, double pooled_rate) {
  const double rows = std::round(group.rows);
  if (rows * std::min(pooled_rate, 1 - pooled_rate) >= few) {
    return {std::round(group.rate * rows), rows};
  }
  const double below = std::floor(group.rate * rows + rounding_error);
  const double above = std::ceil(group.rate * rows - rounding_error);
  // A light hit must not vanish, or a heavy one in another group would seem to stand alone.
  const double expected = std::max(1.0, std::min(std::round(pooled_rate * rows), rows - 1));
  return {std::clamp(expected, below, above), rows};
}

// Each group against the rest, with Bonferroni's correction.
double one_against_rest_p_value(const std::vector<Counts>& groups, Counts all) {
  double least = 1;
  for (const Counts& group : groups) least = std::min(least, fisher_p_value(group, all));
  return std::min(1.0, least * groups.size());
}

bool is_weighted(const stats::Proportion& group) {
  return std::abs(group.rows - std::round(group.rows)) > rounding_error;
}

}  // namespace

double equal_rates_p_value(const std::vector<stats::Proportion>& groups) {
  double hits = 0;
  double rows = 0;
  for (const stats::Proportion& group : groups) {
    hits += group.rate * group.rows;
    rows += group.rows;
  }
  const double pooled_rate = hits / rows;

  // The textbooks ask for 5, but a run's tests share one error rate, and so reach into the tail.
  constexpr double least_expected = 20;
  const double smallest_group = std::ranges::min(groups, {}, &stats::Proportion::rows).rows;
  const double expected = smallest_group * std::min(pooled_rate, 1 - pooled_rate);
  if (expected >= least_expected) {
    return pearson_p_value(groups, pooled_rate);
  }

  std::vector<Counts> counts;
  counts.reserve(groups.size());
  Counts all;
  for (const stats::Proportion& group : groups) {
    counts.push_back(whole_counts(group, pooled_rate));
    all.hits += counts.back().hits;
    all.rows += counts.back().rows;
  }
  if (groups.size() == 2) return fisher_p_value(counts[0], all);
  // One heavy hit shrinks its own group's effective size. Over many groups, a test of the whole
  // table would take that for hits that favour small groups.
  if (expected < few && std::ranges::any_of(groups, is_weighted)) {
    return one_against_rest_p_value(counts, all);
  }
  return simulated_fisher_p_value(counts, all);
}

}  // namespace fairness
