#include "autodiff/fused.hpp"

#include "autodiff/kernels.hpp"

namespace autodiff {

// [relu-affine]
Var relu_affine(Var x, Var weight, Var bias) {
  auto active = [=] { return where_positive(x.value(), x.value()); };
  auto to_x = [=](const Tensor& g) -> Tensor {
    return where_positive(x.value(), dot(g, transposed(weight.value())));
  };
  auto to_weight = [=](const Tensor& g) -> Tensor { return dot(transposed(active()), g); };
  auto to_bias = [=](const Tensor& g) -> Tensor { return sum_to(g, bias.shape()); };
  return record("relu_affine", dot_plus(active(), weight.value(), bias.value()),
                {{x, to_x}, {weight, to_weight}, {bias, to_bias}});
}
// [/relu-affine]

}  // namespace autodiff
