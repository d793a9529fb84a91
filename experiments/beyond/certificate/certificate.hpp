// A bound on the discrimination of every classifier of a noisy R, from rows that it never saw.
#pragma once

#include "beyond/criteria/criteria.hpp"
#include "methods/fairness/censor.hpp"

namespace fairness {

// The total variation between two groups' R, if each group were just these noise-free codes.
// It is a mean over random draws, and is right on average.
double total_variation(const Tensor& codes0, const Tensor& codes1, double sigma, std::size_t draws,
                       Rng& rng);

// Above the total variation of the groups that the codes were drawn from, but for a chance δ.
double total_variation_bound(const Tensor& codes0, const Tensor& codes1, double sigma, double delta,
                             std::size_t draws, Rng& rng);

// With 95% confidence, for every pair of groups in every stratum. `rows` must have taken no part in
// training or selection. It is 1 if a group has no rows in a stratum.
double certified_gap(const Censor& censor, const Examples& rows, std::size_t groups,
                     Criterion criterion, Rng rng);

}  // namespace fairness
