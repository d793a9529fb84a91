// What is left of any of the methods once training is over and the adversary has gone home.
#pragma once

#include "methods/fairness/examples.hpp"

namespace fairness {

// The last step of the encoder: ReLU in the paper, tanh in the noisy code, softmax in LFR.
// A plain classifier has no encoder at all.
enum class Activation { relu, tanh, softmax, none };

struct Censor {
  // The noise-free code. Decisions come from it, so they repeat; it is not safe to hand out.
  Tensor code(const Tensor& x) const;
  // R as others may see it.
  Tensor release(const Tensor& x, Rng& rng) const;
  Split release(const Split& rows, Rng rng) const;  // The same rows, with R in place of X.
  Tensor reconstruct(const Tensor& R) const;
  // The probability of Y = 1.
  Tensor scores(const Tensor& x) const;
  Tensor decisions(const Tensor& x) const;

  nn::Mlp enc, dec, pred;
  Activation activation = Activation::relu;
  Real noise = 0;
  bool pred_gives_logit = true;  // LFR's gives the probability itself.
};

}  // namespace fairness
