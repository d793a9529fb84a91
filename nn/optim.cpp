#include "nn/optim.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "autodiff/tuned/lanes.hpp"

namespace optim {

// Starts a memory at zero, and checks that parameters, gradients and memory line up.
static void prepare(std::vector<Tensor>& memory, const Parameters& parameters,
                    const Gradients& gradients) {
  Parameters sorted = parameters;
  std::ranges::sort(sorted);
  if (const auto twice = std::ranges::adjacent_find(sorted); twice != sorted.end()) {
    throw std::invalid_argument(label(**twice) + " is listed twice; list a shared layer once");
  }
  if (memory.empty()) {
    for (const auto* parameter : parameters) {
      memory.push_back(autodiff::zeros(parameter->value.shape()));
    }
  }
  const auto require_same = [&](const std::vector<Tensor>& list) {
    autodiff::require_shapes(list.size() == parameters.size(), "optimizer's lists",
                             {parameters.size()}, {list.size()});
    for (std::size_t p = 0; p < list.size(); ++p) {
      const auto& shape = parameters[p]->value.shape();
      if (shape == list[p].shape()) continue;  // Spares making the label.
      const std::string where = "optimizer, at " + label(*parameters[p]);
      autodiff::require_shapes(false, where.c_str(), shape, list[p].shape());
    }
  };
  require_same(gradients);
  require_same(memory);
}

void Sgd::step(const Parameters& parameters, const Gradients& gradients, Real direction) {
  prepare(velocity_, parameters, gradients);
  for (std::size_t p = 0; p < parameters.size(); ++p) {
    // [sgd]
    velocity_[p] = momentum * velocity_[p] + gradients[p];
    parameters[p]->value += direction * rate * velocity_[p];
    // [/sgd]
  }
}

void Adam::step(const Parameters& parameters, const Gradients& gradients, Real direction) {
  prepare(mean_, parameters, gradients);
  prepare(mean_square_, parameters, gradients);
  ++steps_;
  // Both averages start at 0; these factors undo that bias.
  const Real unbias1 = 1 / (1 - std::pow(beta1, steps_));
  const Real unbias2 = 1 / (1 - std::pow(beta2, steps_));
  const Real b1 = beta1, b2 = beta2, eps = epsilon;
  const Real stride = direction * rate, shrink = 1 - rate * weight_decay;

  for (std::size_t p = 0; p < parameters.size(); ++p) {
    const Real* g = gradients[p].data();
    Real* m = mean_[p].data();
    Real* v = mean_square_[p].data();
    Real* x = parameters[p]->value.data();
    const std::size_t count = gradients[p].size();
    autodiff::tuned::with_vectors([=](auto) {
      // [adam]
      for (std::size_t i = 0; i < count; ++i) {
        m[i] = b1 * m[i] + (1 - b1) * g[i];
        v[i] = b2 * v[i] + (1 - b2) * g[i] * g[i];
        x[i] = shrink * x[i] + stride * unbias1 * m[i] / (std::sqrt(unbias2 * v[i]) + eps);
      }
      // [/adam]
    });
  }
}

}  // namespace optim
