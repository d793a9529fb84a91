// Lagrange multipliers that make the groups' rates of positive decisions equal, within each
// stratum.
#pragma once

#include <vector>

#include "beyond/criteria/criteria.hpp"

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

class RateConstraints {
 public:
  RateConstraints(const Examples& train, Criterion criterion, std::size_t batch,
                  double allowed_gap);

  // The row numbers of a minibatch with equally many of each cell. One drawn from all the rows
  // would often hold no one from a small cell.
  Indices even_minibatch(Rng& rng) const;

  // Σ λ × gap, from the predictor's logits on such a minibatch. It also notes the gaps for
  // `update`.
  Var penalty(Var logits);

  // Raises λ for a cell that was accepted too often, and lowers it for one accepted too seldom.
  void update(double decay);

  std::size_t smallest_cell() const;

  Tensor lambda;  // (cells, 1)

 private:
  std::vector<StratumCell> cells_;
  std::size_t train_rows_, each_;
  double slack_, regularisation_;
  Tensor contrasts_, gaps_;
};

}  // namespace fairness
