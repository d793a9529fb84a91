// Optimizers. One remembers past gradients by position, so give it the same list at every step.
#pragma once

#include <stdexcept>

#include "autodiff/tape.hpp"

namespace optim {

using autodiff::Gradients;
using autodiff::Parameters;
using autodiff::Real;
using autodiff::Tensor;

// Thrown in place of a step that is not finite. The parameters stay as they were, and a gradient
// that is not finite is not remembered, so training can go on with the next one.
struct Diverged : std::runtime_error {
  explicit Diverged(const std::string& what)
      : runtime_error("training diverged: " + what +
                      " is not finite; check the data for NaN, or try a smaller rate or loss") {}
};

class Sgd {
 public:
  explicit Sgd(Real learning_rate) : rate(learning_rate) {}
  void descend(const Parameters& parameters, const Gradients& g) { step(parameters, g, -1); }
  void ascend(const Parameters& parameters, const Gradients& g) { step(parameters, g, +1); }

  Real rate;
  Real momentum = 0;

  // What it has learned so far.
  std::size_t steps = 0;
  std::vector<Tensor> velocity;

 private:
  void step(const Parameters& parameters, const Gradients& gradients, Real direction);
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

  // What it has learned so far. The square of a float need not fit in a float.
  std::size_t steps = 0;
  std::vector<Tensor> mean;
  std::vector<xt::xarray<double>> mean_square;

 private:
  void step(const Parameters& parameters, const Gradients& gradients, Real direction);
};

}  // namespace optim
