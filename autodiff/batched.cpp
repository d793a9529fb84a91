// matmul for batches of matrices. Its rules are those in ops.cpp, for each pair in turn.
#include "autodiff/kernels.hpp"
#include "autodiff/ops.hpp"

namespace autodiff {

static Shape batch_of(const Shape& shape) { return {shape.begin(), shape.end() - 2}; }

static Shape matrices(Shape batch, std::size_t rows, std::size_t columns) {
  batch.push_back(rows);
  batch.push_back(columns);
  return batch;
}

// A product for each pair of matrices, in two batches of the same size.
static Tensor dot_each(const Tensor& a, bool flip_a, const Tensor& b, bool flip_b) {
  const std::size_t n = a.dimension() - 2;
  const auto matrix = [n](const Tensor& x, std::size_t i) {
    Tensor one = Tensor::from_shape({x.shape(n), x.shape(n + 1)});
    std::copy_n(x.data() + i * one.size(), one.size(), one.data());
    return one;
  };
  Tensor z = zeros(matrices(batch_of(a.shape()), a.shape(n + flip_a), b.shape(n + !flip_b)));
  for (std::size_t i = 0, filled = 0; filled < z.size(); ++i) {
    const Tensor product = dot({matrix(a, i), flip_a}, {matrix(b, i), flip_b});
    filled = std::copy_n(product.data(), product.size(), z.data() + filled) - z.data();
  }
  return z;
}

Var batched_matmul(Var a, Var b) {
  for (const Var& x : {a, b}) require_rank("matmul", x.shape(), 2);
  const auto of_a = a.shape().end() - 2, of_b = b.shape().end() - 2;
  require_shapes(of_a[1] == of_b[0], "matmul", a.shape(), b.shape());
  const Shape batch = common_shape("matmul's batches", batch_of(a.shape()), batch_of(b.shape()));
  a = broadcast(a, matrices(batch, of_a[0], of_a[1]));
  b = broadcast(b, matrices(batch, of_b[0], of_b[1]));
  auto to_a = [=](const Tensor& g) -> Tensor { return dot_each(g, false, b.value(), true); };
  auto to_b = [=](const Tensor& g) -> Tensor { return dot_each(a.value(), true, g, false); };
  return record("matmul", dot_each(a.value(), false, b.value(), false), {{a, to_a}, {b, to_b}});
}

}  // namespace autodiff
