#include "autodiff/fused.hpp"

#include "autodiff/kernels.hpp"

namespace autodiff {

// Records a value that stands for x w + b, with the rules of affine for w and b.
static Var layer(Tensor value, Var x, Rule to_x, Var w, Var b) {
  auto to_w = [=](const Tensor& g) -> Tensor { return dot(transposed(x.value()), g); };
  auto to_b = [=](const Tensor& g) -> Tensor { return sum_to(g, b.shape()); };
  return record("two_layers", std::move(value), {{x, std::move(to_x)}, {w, to_w}, {b, to_b}});
}

// [two-layers]
Var two_layers(Var x, Var w1, Var b1, Var w2, Var b2) {
  auto to_x = [=](const Tensor& g) -> Tensor { return dot(g, transposed(w1.value())); };
  const Var h = layer(relu_dot_plus(x.value(), w1.value(), b1.value()), x, to_x, w1, b1);
  // Only the next layer reads h, so it can apply the ReLU's rule as it writes h's gradient.
  auto to_h = [=](const Tensor& g) -> Tensor {
    return dot_where_positive(h.value(), g, transposed(w2.value()));
  };
  return layer(dot_plus(h.value(), w2.value(), b2.value()), h, to_h, w2, b2);
}
// [/two-layers]

}  // namespace autodiff
