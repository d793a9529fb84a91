// The paper's baseline, "Learning Fair Representations" (Zemel et al., 2013). R says how much a
// row belongs to each of K prototypes, and both groups should use the prototypes equally.
#pragma once

#include "methods/fairness/training.hpp"

namespace fairness {

struct LfrOptions {
  Real alpha = 0.05, beta = 25, gamma = 5;
  std::size_t steps = 3000;
  std::size_t batch = 512;  // Large, because each prototype's gap is estimated from it.
  std::size_t prototypes = 25;
  // The paper trains everything with Adam's defaults. Without this, LFR gets more care.
  bool adam_defaults = false;
  Selection selection{.better = nullptr};
};

struct Lfr {
  // The prototypes start at random rows of x.
  Lfr(const Tensor& x, std::size_t count, Rng rng);

  struct Parts {
    Var C, E;
    Var gaps;  // (1, K): each prototype's mean membership in one group minus that in the other.
  };
  Parts parts(Tape& tape, const Examples& batch) const;
  Var memberships(Var x) const;

  Censor censor() const;
  Parameters parameters() { return {&prototypes, &log_weights, &label_logits}; }

  autodiff::Parameter prototypes;    // V: (K, features)
  autodiff::Parameter log_weights;   // Of each feature, in the distance.
  autodiff::Parameter label_logits;  // (K, 1): each prototype's opinion of Y.
};

Trained train(const LfrOptions& options, const Task& task);

}  // namespace fairness
