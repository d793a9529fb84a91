// The accountant of DP-SGD: Gaussian noise on the sum of a Poisson sample, step after step. Its
// neighbours differ by a row added or removed. Everywhere else in this project, a row is replaced.
#pragma once

#include <cstddef>
#include <optional>

namespace privacy {

struct SampledGaussian {
  double cost_of_one_step(std::size_t order) const;  // The Rényi divergence, at a whole order.
  double ideal_epsilon(double delta) const;          // For noise that is truly normal.
  // A bound on the chance that the guarantee needs a draw which Rng::normal cannot give.
  double beyond_sampler() const;
  // The number to publish, with that chance taken out of δ. It is infinite if nothing is left.
  double epsilon(double delta) const;

  double q;  // Each row's chance of being in a step's batch.
  std::size_t steps;
  std::size_t weights;  // How many numbers get noise in a step.
  double noise_multiplier =
      0;  // σ: the noise's deviation, over the length that rows are clipped to.
};

// The same, with the least σ that is within the budget. Nothing if no σ is.
std::optional<SampledGaussian> with_least_noise(SampledGaussian noise, double epsilon,
                                                double delta);

}  // namespace privacy
