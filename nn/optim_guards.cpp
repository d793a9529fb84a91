#include "nn/optim_guards.hpp"

#include <algorithm>

#include "autodiff/kernels.hpp"

namespace optim {

static void require_finite(const Parameters& parameters, const std::vector<Tensor>& list,
                           const char* what) {
  for (std::size_t p = 0; p < parameters.size(); ++p) {
    if (!autodiff::all_finite(list[p])) throw Diverged(what + label(*parameters[p]));
  }
}

void check_gradients(const Parameters& parameters, const Gradients& gradients) {
  Parameters sorted = parameters;
  std::ranges::sort(sorted);
  if (const auto twice = std::ranges::adjacent_find(sorted); twice != sorted.end()) {
    throw std::invalid_argument(label(**twice) + " is listed twice; list a shared layer once");
  }
  require_one_each(parameters, gradients);
  require_finite(parameters, gradients, "the gradient of ");
}

void move_if_finite(const Parameters& parameters, std::vector<Tensor>& values) {
  require_finite(parameters, values, "the next value of ");
  for (std::size_t p = 0; p < parameters.size(); ++p) parameters[p]->value = std::move(values[p]);
}

}  // namespace optim
