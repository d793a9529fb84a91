#include "nn/optim.hpp"

#include <cmath>

#include "autodiff/tuned/each_element.hpp"
#include "nn/optim_guards.hpp"

namespace optim {

using autodiff::for_each_element;
using autodiff::square_root;

void Sgd::step(const Parameters& parameters, const Gradients& gradients, Real direction) {
  check_gradients(parameters, gradients);
  start_at_zero(parameters, velocity);

  std::vector<Tensor> v(parameters.size()), x(parameters.size());
  for (std::size_t p = 0; p < parameters.size(); ++p) {
    // [sgd]
    v[p] = momentum * velocity[p] + gradients[p];
    x[p] = parameters[p]->value + direction * rate * v[p];
    // [/sgd]
  }
  move_if_finite(parameters, x);
  velocity = std::move(v);
  ++steps;
}

void Adam::step(const Parameters& parameters, const Gradients& gradients, Real direction) {
  check_gradients(parameters, gradients);
  start_at_zero(parameters, mean);
  start_at_zero(parameters, mean_square);

  ++steps;
  const Real unbias1 = 1 / (1 - std::pow(beta1, steps));
  const double unbias2 = 1 / (1 - std::pow(beta2, steps));
  const Real b1 = beta1, eps = epsilon;
  const double b2 = beta2;
  const Real stride = direction * rate;
  const Real decay = rate * weight_decay;

  // [adam]
  const auto update = [=](Real x, Real g, Real& m, double& v) {
    m = b1 * m + (1 - b1) * g;
    v = b2 * v + (1 - b2) * g * g;
    const Real typical_size = square_root(unbias2 * v);
    const Real move = stride * unbias1 * (m / (typical_size + eps));
    return x + (move - decay * x);  // In float, 1 − decay could round to 1.
  };
  // [/adam]
  std::vector<Tensor> x;
  x.reserve(parameters.size());
  for (std::size_t p = 0; p < parameters.size(); ++p) {
    x.push_back(
        for_each_element(update, parameters[p]->value, gradients[p], mean[p], mean_square[p]));
  }
  move_if_finite(parameters, x);
}

}  // namespace optim
