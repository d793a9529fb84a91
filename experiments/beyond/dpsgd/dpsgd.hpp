// Not in the tutorial: DP-SGD (Abadi et al., "Deep Learning with Differential Privacy", 2016).
#pragma once

#include "beyond/dpsgd/row_gradients.hpp"
#include "beyond/dpsgd/sampled_gaussian.hpp"

namespace privacy {

using nn::Rng;

// The private rows, as DP-SGD sees them: it names a batch, and gets that batch's gradients.
struct PrivateRows {
  std::size_t count;
  std::function<RowGradients(const Indices& batch)> gradients;
};
// For a classifier. All three must outlive the result.
PrivateRows labelled_rows(const nn::Mlp& network, const Tensor& x, const Indices& labels);

struct DpSgd {
  SampledGaussian noise;
  double expected_batch;  // q times a public number of rows. Their true count is a secret.
  double rate;
  double clip = 1;  // C.
};

// Our settings for a network, with σ yet to be chosen. `public_count` says about how many rows
// there are, and must not be counted from them unless that count may be known.
SampledGaussian usual_sampling(const nn::Mlp& network, std::size_t public_count, std::size_t steps);
DpSgd usual_dpsgd(const SampledGaussian& noise, std::size_t public_count);
// The same batches, with no clipping and no noise.
DpSgd without_privacy(DpSgd settings);

// Takes each row with chance q.
Indices poisson_sample(std::size_t rows, double q, Rng& rng);

// The sum of the rows' clipped gradients, plus noise. Nothing else looks at the rows.
Gradients noisy_sum(const RowGradients& batch, double clip, double noise_multiplier, Rng& rng);

// `after_step` gets each noisy sum, which is as safe to publish as the trained parameters are. To
// protect real people, `rng` must be Rng::unpredictable().
void train_dpsgd(const nn::Parameters& parameters, const PrivateRows& rows, const DpSgd& settings,
                 const Rng& rng,
                 const std::function<void(const Gradients& sum)>& after_step = nullptr);

}  // namespace privacy
