#include "beyond/noisy_code/rate_constraints.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "autodiff/kernels.hpp"

namespace fairness {

using std::size_t;

std::vector<StratumCell> cells_of(const Examples& train, Criterion criterion) {
  const std::vector<Stratum> strata = strata_of(criterion);
  const size_t groups = group_count(train);
  std::vector<StratumCell> cells;
  for (size_t stratum = 0; stratum < strata.size(); ++stratum) {
    for (size_t group = 0; group < groups; ++group) {
      Indices rows = rows_in(train, strata[stratum], group);
      if (!rows.empty()) cells.push_back({stratum, group, std::move(rows)});
    }
  }
  if (cells.empty())
    throw std::invalid_argument("no training row has a label that the criterion is about");
  return cells;
}

Tensor rate_contrasts(const std::vector<StratumCell>& cells, size_t each) {
  std::vector<double> stratum_rows(cells.back().stratum + 1);
  for (const StratumCell& cell : cells) stratum_rows[cell.stratum] += cell.rows.size();
  Tensor contrasts = autodiff::zeros({cells.size(), cells.size() * each});
  for (size_t c = 0; c < cells.size(); ++c) {
    for (size_t i = 0; i < cells.size() * each; ++i) {
      const StratumCell& other = cells[i / each];
      if (other.stratum != cells[c].stratum) continue;
      const double own = i / each == c ? 1 : 0;
      const double share_of_stratum = other.rows.size() / stratum_rows[other.stratum];
      contrasts(c, i) = (own - share_of_stratum) / each;
    }
  }
  return contrasts;
}

RateConstraints::RateConstraints(const Examples& train, Criterion criterion, size_t batch,
                                 double allowed_gap)
    : cells_(cells_of(train, criterion)),
      train_rows_(train.size()),
      each_(std::max<size_t>(batch / cells_.size(), 4)),
      // It aims at 0.8 of the allowed gap, since other rows will show another. Two cells may stray
      // opposite ways, so each gets half of that.
      slack_(0.4 * allowed_gap),
      // Two strata pull against each other. Closing the last of one gap would only widen the other.
      regularisation_(criterion == Criterion::odds ? 0.1 : 0),
      contrasts_(rate_contrasts(cells_, each_)),
      gaps_(autodiff::zeros({cells_.size(), 1})) {
  lambda = gaps_;
}

Indices RateConstraints::even_minibatch(Rng& rng) const {
  Indices rows;
  for (const StratumCell& cell : cells_) {
    for (const size_t i : rng.sample(each_, cell.rows.size())) rows.push_back(cell.rows[i]);
  }
  return rows;
}

// [many-groups]
Var RateConstraints::penalty(Var logits) {
  const Tensor decisions = xt::cast<Real>(logits.value() > Real{0});
  gaps_ = autodiff::dot(contrasts_, decisions);

  // A decision has no gradient, so a steep sigmoid stands in for it.
  Tape& tape = tape_of(logits);
  const Var soft_gaps = matmul(tape.constant(contrasts_), sigmoid(4 * logits));
  return sum(tape.constant(lambda) * soft_gaps);
}
// [/many-groups]

// [multipliers]
void RateConstraints::update(double decay) {
  constexpr double rate = 0.1;
  for (size_t c = 0; c < cells_.size(); ++c) {
    // A small cell's λ is shared among few rows, so a small change of it goes a long way.
    const double share = static_cast<double>(cells_[c].rows.size()) / train_rows_;
    const double allowed = std::copysign(slack_, lambda(c, 0)) + regularisation_ * lambda(c, 0);
    lambda(c, 0) += rate * decay * share * (gaps_(c, 0) - allowed);
  }
}
// [/multipliers]

size_t RateConstraints::smallest_cell() const {
  size_t smallest = SIZE_MAX;
  for (const StratumCell& cell : cells_) smallest = std::min(smallest, cell.rows.size());
  return smallest;
}

}  // namespace fairness
