#include "beyond/certificate/certificate.hpp"

#include <algorithm>
#include <cmath>

#include "autodiff/kernels.hpp"

namespace fairness {

using std::size_t;

// At each row r of R, for an equal mixture of Gaussians round the codes. −|r − c|² is
// 2 r·c − |c|² − |r|², and what does not depend on the codes is left out, since it cancels.
static std::vector<double> log_densities(const Tensor& R, const Tensor& codes, double sigma) {
  const size_t n = codes.shape(0);
  const Tensor lengths = autodiff::reshaped(autodiff::sum_to(codes * codes, {n, 1}), {n});
  const Tensor closeness = autodiff::dot_plus(R, autodiff::transposed(codes), Real{-0.5} * lengths);
  const Tensor nearest = autodiff::row_maxima(closeness);
  const Real precision = 1 / (sigma * sigma);
  std::vector<double> logs(R.shape(0));
  for (size_t i = 0; i < logs.size(); ++i) {
    double total = 0;
    for (size_t j = 0; j < n; ++j)
      total += std::exp(precision * (closeness.flat(i * n + j) - nearest.flat(i)));
    logs[i] = precision * nearest.flat(i) + std::log(total / n);
  }
  return logs;
}

// [certificate]
double total_variation(const Tensor& codes0, const Tensor& codes1, double sigma, size_t draws,
                       Rng& rng) {
  constexpr size_t block = 100;
  double total = 0;
  for (size_t done = 0; done < draws; done += block) {
    Tensor R =
        autodiff::take_rows(codes0, rng.sample(std::min(block, draws - done), codes0.shape(0)));
    R += rng.normal(R.shape(), sigma);
    const std::vector<double> log_p0 = log_densities(R, codes0, sigma),
                              log_p1 = log_densities(R, codes1, sigma);
    for (size_t i = 0; i < log_p0.size(); ++i)
      total += std::max(0.0, 1 - std::exp(log_p1[i] - log_p0[i]));
  }
  return total / draws;
}

double total_variation_bound(const Tensor& codes0, const Tensor& codes1, double sigma, double delta,
                             size_t draws, Rng& rng) {
  // Draws are cheaper than rows, so the rows get most of δ.
  const double for_rows =
      std::sqrt(std::log(1 / (0.9 * delta)) / 2 * (1.0 / codes0.shape(0) + 1.0 / codes1.shape(0)));
  const double for_draws = std::sqrt(std::log(1 / (0.1 * delta)) / 2 / draws);
  return std::min(total_variation(codes0, codes1, sigma, draws, rng) + for_rows + for_draws, 1.0);
}
// [/certificate]

double certified_gap(const Censor& censor, const Examples& rows, size_t groups, Criterion criterion,
                     Rng rng) {
  const Tensor codes = censor.code(rows.x);
  const std::vector<Stratum> strata = strata_of(criterion);
  // The chance of failure is shared out among the pairs, and so is the time.
  const size_t pairs = strata.size() * groups * (groups - 1) / 2;
  const size_t draws = std::max<size_t>(20'000 / (groups - 1), 1000);
  double worst = 0;
  for (const Stratum stratum : strata) {
    std::vector<Tensor> own;
    for (size_t g = 0; g < groups; ++g) {
      const Indices members = rows_in(rows, stratum, g);
      if (members.empty()) return 1;
      own.push_back(autodiff::take_rows(codes, members));
      for (size_t other = 0; other < g && worst < 1; ++other) {
        worst = std::max(worst, total_variation_bound(own[other], own[g], censor.noise,
                                                      0.05 / pairs, draws, rng));
      }
    }
  }
  return worst;
}

}  // namespace fairness
