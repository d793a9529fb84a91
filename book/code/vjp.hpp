// The vector-Jacobian product of anything on a tape.
#pragma once

#include "autodiff/ops.hpp"

namespace book {

using autodiff::Gradients;
using autodiff::Tape;
using autodiff::Tensor;
using autodiff::Var;

// [vjp]
// What each of the inputs gets if the gradient of u is u_bar.
inline Gradients vjp(Var u, const Tensor& u_bar, const std::vector<Var>& inputs) {
  return gradient_at(sum(u * tape_of(u).constant(u_bar)), inputs);
}
// [/vjp]

}  // namespace book
