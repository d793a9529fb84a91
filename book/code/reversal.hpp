// The gradient reversal layer of Ganin and Lempitsky.
#pragma once

#include "autodiff/ops.hpp"

namespace book {

using autodiff::Real;
using autodiff::Tensor;
using autodiff::Var;

// [reversal]
inline Var reversal(Var x, Real lambda) {
  auto to_x = [=](const Tensor& g) -> Tensor { return -lambda * g; };
  return autodiff::record("reversal", x.value(), {{x, to_x}});
}
// [/reversal]

}  // namespace book
