// How an optimizer notices that it is being misused, or that training has diverged.
#pragma once

#include "nn/optim.hpp"

namespace optim {

// Checks that the list has a tensor for each parameter, of that parameter's shape.
void require_one_each(const Parameters& parameters, const auto& list) {
  autodiff::require_shapes(list.size() == parameters.size(), "optimizer's lists",
                           {parameters.size()}, {list.size()});
  for (std::size_t p = 0; p < list.size(); ++p) {
    const auto& shape = parameters[p]->value.shape();
    if (shape == list[p].shape()) continue;  // Spares making the label.
    const std::string where = "optimizer, at " + label(*parameters[p]);
    autodiff::require_shapes(false, where.c_str(), shape, list[p].shape());
  }
}

void start_at_zero(const Parameters& parameters, auto& memory) {
  if (memory.empty()) {
    for (const auto* parameter : parameters) {
      memory.emplace_back(autodiff::zeros(parameter->value.shape()));
    }
  }
  require_one_each(parameters, memory);
}

// Checks that each parameter is listed once, and has a finite gradient of its own shape.
void check_gradients(const Parameters& parameters, const Gradients& gradients);

// Gives every parameter its new value, or throws and changes none.
void move_if_finite(const Parameters& parameters, std::vector<Tensor>& values);

}  // namespace optim
