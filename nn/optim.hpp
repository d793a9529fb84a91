// Optimizers. One remembers past gradients by position, so give it the same list at every step.
#pragma once

#include "autodiff/tape.hpp"

namespace optim {

using autodiff::Gradients;
using autodiff::Parameters;
using autodiff::Real;
using autodiff::Tensor;

class Sgd {
 public:
  explicit Sgd(Real learning_rate) : rate(learning_rate) {}
  void descend(const Parameters& parameters, const Gradients& g) { step(parameters, g, -1); }
  void ascend(const Parameters& parameters, const Gradients& g) { step(parameters, g, +1); }

  Real rate;
  Real momentum = 0;

 private:
  void step(const Parameters& parameters, const Gradients& gradients, Real direction);
  std::vector<Tensor> velocity_;
};

// Kingma and Ba, 2014, with their defaults.
class Adam {
 public:
  Adam() = default;
  explicit Adam(Real learning_rate) : rate(learning_rate) {}
  void descend(const Parameters& parameters, const Gradients& g) { step(parameters, g, -1); }
  void ascend(const Parameters& parameters, const Gradients& g) { step(parameters, g, +1); }

  Real rate = 0.001;
  double beta1 = 0.9, beta2 = 0.999;
  Real epsilon = 1e-8;
  Real weight_decay = 0;  // Decoupled: it shrinks the parameters, and is no part of the gradient.

 private:
  void step(const Parameters& parameters, const Gradients& gradients, Real direction);
  std::vector<Tensor> mean_, mean_square_;
  int steps_ = 0;
};

}  // namespace optim
