#include "methods/stats/intervals.hpp"

#include <algorithm>
#include <boost/math/distributions/binomial.hpp>
#include <boost/math/distributions/chi_squared.hpp>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numbers>
#include <numeric>
#include <stdexcept>

namespace stats {

static Interval clopper_pearson_interval(double hits, double misses, double chance) {
  Interval interval{0,
                    1};  // Weighted counts need not be whole, and under a half is as good as none.
  if (hits > 0.5) interval.low = boost::math::ibeta_inv(hits, misses + 1, chance / 2);
  if (misses > 0.5) interval.high = boost::math::ibetac_inv(hits + 1, misses, chance / 2);
  return interval;
}

Interval share_interval(double share, double n, double chance) {
  if (n == 0) return {NAN, NAN};
  constexpr double few = 10;  // With fewer, Wilson's interval makes too much of a stray hit.
  const double hits = share * n;
  const double misses = (1 - share) * n;
  if (std::round(std::min(hits, misses)) < few)
    return clopper_pearson_interval(hits, misses, chance);

  const double z = normal_quantile_above(chance / 2);
  const double pull = z * z / n;
  const double centre = (share + pull / 2) / (1 + pull);
  const double half = z * std::sqrt((share * (1 - share) + pull / 4) / n) / (1 + pull);
  return {centre - half, centre + half};
}

Interval gap_interval(const std::vector<Proportion>& groups) {
  if (groups.size() < 2) return {0, 1};
  const std::size_t pairs = groups.size() * (groups.size() - 1) / 2;
  std::vector<double> below, above;  // How far each group's own interval reaches from its rate.
  for (const Proportion& group : groups) {
    const Interval own = share_interval(group.rate, group.rows, 0.05 / pairs);
    below.push_back(group.rate - own.low);
    above.push_back(own.high - group.rate);
  }
  Interval gap;
  for (std::size_t a = 0; a < groups.size(); ++a) {
    for (std::size_t b = 0; b < groups.size(); ++b) {
      if (a == b) continue;
      const double difference = groups[a].rate - groups[b].rate;
      gap.low = std::max(gap.low, difference - std::hypot(below[a], above[b]));
      gap.high = std::max(gap.high, difference + std::hypot(above[a], below[b]));
    }
  }
  return gap;
}

// Take each group's error to be normal. The gap is the length of the line between the extremes, so
// its mean is the integral over x of the chance that some errors lie on each side of x.
double gap_by_chance(const std::vector<Proportion>& groups, double rate) {
  if (groups.size() < 2) return 0;
  constexpr std::size_t steps = 200;
  const double fewest_rows = std::ranges::min(groups, {}, &Proportion::rows).rows;
  const double step = 6 / std::sqrt(fewest_rows) / steps;  // In deviations of a single row.
  double integral = 0;
  for (std::size_t i = 0; i < steps; ++i) {
    const double x = (i + 0.5) * step;
    double all_below = 1;
    double all_above = 1;
    for (const Proportion& group : groups) {
      const double above = std::erfc(x * std::sqrt(group.rows) / std::numbers::sqrt2) / 2;
      all_below *= 1 - above;
      all_above *= above;
    }
    integral += (1 - all_below - all_above) * step;
  }
  return 2 * integral * std::sqrt(rate * (1 - rate));  // Negative x gives as much again.
}

double normal_quantile_above(double chance) {
  return quantile(complement(boost::math::normal(), chance));
}

double binomial_tail(std::size_t k, std::size_t n, double chance_of_hit) {
  return k == 0 ? 1 : cdf(complement(boost::math::binomial(n, chance_of_hit), k - 1));
}

double chi_squared_tail(double x, std::size_t degrees_of_freedom) {
  return cdf(complement(boost::math::chi_squared(degrees_of_freedom), x));
}

double student_t_95(std::size_t degrees_of_freedom) {
  return quantile(boost::math::students_t(degrees_of_freedom), 0.975);
}

double mean(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / values.size();
}

Interval mean_interval(const std::vector<double>& values) {
  const std::size_t n = values.size();
  if (n < 2) throw std::invalid_argument("an interval needs at least two values");
  const double centre = mean(values);
  double squares = 0;
  for (const double value : values) squares += (value - centre) * (value - centre);
  const double half = student_t_95(n - 1) * std::sqrt(squares / (n - 1) / n);
  return {centre - half, centre + half};
}

}  // namespace stats
