// The noisy code for any number of groups, and any criterion.
#pragma once

#include "beyond/noisy_code/noisy_code.hpp"

namespace fairness {

// The training rows of one group within one stratum.
struct StratumCell {
  std::size_t stratum, group;
  Indices rows;
};
std::vector<StratumCell> cells_of(const Examples& train, Criterion criterion);  // None is empty.

// For a minibatch with `each` rows of every cell in turn. Multiplied by a column of decisions, it
// gives each cell's rate, less the rate of its whole stratum.
Tensor rate_contrasts(const std::vector<StratumCell>& cells, std::size_t each);

Trained train_many_groups(const NoisyCodeOptions& options, const Task& task);

}  // namespace fairness
