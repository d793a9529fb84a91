// 95% confidence intervals, and the tails behind them.
#pragma once

#include <cstddef>
#include <vector>

namespace stats {

struct Interval {
  double low = 0, high = 0;
};

// A rate, and the number of independent rows that it rests on.
struct Proportion {
  double rate, rows;
};

// For a share observed among n rows: Wilson's (1927), or with few hits or few misses, Clopper and
// Pearson's exact one (1934). `chance` is how often it may miss the true share.
Interval share_interval(double share, double n, double chance = 0.05);
// For the highest true rate minus the lowest. It is Newcombe's (1998) for each pair of groups, and
// the pairs share the 5%, since the extremes were not chosen beforehand.
Interval gap_interval(const std::vector<Proportion>& groups);
// The mean of the highest rate minus the lowest, if every group's true rate is `rate`.
double gap_by_chance(const std::vector<Proportion>& groups, double rate);

// The z that a standard normal variable exceeds with this chance.
double normal_quantile_above(double chance);

// The chance of at least k hits in n independent trials.
double binomial_tail(std::size_t k, std::size_t n, double chance_of_hit);

// The chance that a χ² variable is above x.
double chi_squared_tail(double x, std::size_t degrees_of_freedom);

// The t with P(|T| ≤ t) = 0.95 under Student's distribution.
double student_t_95(std::size_t degrees_of_freedom);
double mean(const std::vector<double>& values);
// For the mean of at least two values.
Interval mean_interval(const std::vector<double>& values);

}  // namespace stats
