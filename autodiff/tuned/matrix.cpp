// Matrix products: through OpenBLAS, except where a small one is quicker without it.
#include <cblas.h>

#include <algorithm>

#include "autodiff/kernels.hpp"
#include "autodiff/tuned/product.hpp"

namespace autodiff {
namespace {

#ifdef BLINDFOLD_DOUBLE
constexpr auto gemm = cblas_dgemm;
constexpr auto gemv = cblas_dgemv;
#else
constexpr auto gemm = cblas_sgemm;
constexpr auto gemv = cblas_sgemv;
#endif

CBLAS_TRANSPOSE form(Factor f) { return f.flipped ? CblasTrans : CblasNoTrans; }

void add_product(Factor a, Factor b, Real* z) {
  const std::size_t rows = a.rows(), columns = b.columns();
  const std::size_t a_stride = a.matrix.shape(1), b_stride = b.matrix.shape(1);
  const auto piece = [&](std::size_t first, std::size_t depth, Real* to) {
    if (first > 0) std::fill_n(to, rows * columns, 0);
    const Real* left = a.matrix.data() + first * (a.flipped ? a_stride : 1);
    const Real* right = b.matrix.data() + first * (b.flipped ? 1 : b_stride);
    if (columns == 1) {
      return gemv(CblasRowMajor, form(a), a.flipped ? depth : rows, a.flipped ? rows : depth, 1,
                  left, a_stride, right, 1, 1, to, 1);
    }
    gemm(CblasRowMajor, form(a), form(b), rows, columns, depth, 1, left, a_stride, right, b_stride,
         1, to, columns);
  };
  tuned::sum_in_pieces(a.columns(), z, rows * columns, piece);
}

// OpenBLAS first copies both factors into a layout of its own, which pays only for large ones.
bool is_small(Factor a, Factor b) {
  return a.rows() >= 8 && b.rows() > 0 && b.columns() >= 8 && b.matrix.size() <= 300'000 &&
         b.rows() <= tuned::longest_sum && (!b.flipped || a.rows() >= 32);
}

Tensor product(Factor a, Factor b, const Tensor* row, const Tensor* gate, bool relu = false) {
  require_rank("matmul", a.matrix.shape(), 2, 2);
  require_rank("matmul", b.matrix.shape(), 2, 2);
  require_shapes(a.columns() == b.rows(), "matmul", a.matrix.shape(), b.matrix.shape());
  const Shape shape{a.rows(), b.columns()};
  if (row)
    require_shapes(row->shape() == Shape{b.columns()}, "affine", b.matrix.shape(), row->shape());
  if (gate) require_shapes(gate->shape() == shape, "where_positive", gate->shape(), shape);
  if (!is_small(a, b)) {
    Tensor z = row ? broadcast_to(*row, shape) : zeros(shape);
    if (z.size() > 0 && a.columns() > 0) add_product(a, b, z.data());
    if (gate || relu) return where_positive(gate ? *gate : z, z);
    return z;
  }
  if (a.flipped && a.rows() > 512 && b.columns() < 32 && !row && !gate)
    return transposed_copy(dot({b.matrix, !b.flipped}, a.matrix));  // Vectors along the long side.
  if (b.flipped) return product(a, transposed_copy(b.matrix), row, gate, relu);
  Tensor z = Tensor::from_shape(shape);
  const std::size_t stride = a.matrix.shape(1);
  const Real* zero_where = gate ? gate->data() : relu ? z.data() : nullptr;
  const Indices b_starts = tuned::evenly(b.rows(), b.columns());
  const tuned::Product p{
      .a = {a.matrix.data(), a.rows(), a.flipped ? 1 : stride, a.flipped ? stride : 1},
      .b = {b.matrix.data(), b_starts},
      .columns = b.columns(),
      .extras = {.column_bias = row ? row->data() : nullptr, .gate = zero_where},
      .z = z.data()};
  if (skipping_pays(p) && all_finite(b.matrix)) {  // 0 × ∞ is NaN, which must not be lost.
    multiply_skipping_zeros(p);
  } else {
    multiply(p);
  }
  return z;
}

}  // namespace

Tensor dot(Factor a, Factor b) { return product(a, b, nullptr, nullptr); }
Tensor dot_plus(Factor a, Factor b, const Tensor& row) { return product(a, b, &row, nullptr); }
Tensor relu_dot_plus(Factor a, Factor b, const Tensor& row) {
  return product(a, b, &row, nullptr, true);
}
Tensor dot_where_positive(const Tensor& x, Factor a, Factor b) {
  return product(a, b, nullptr, &x);
}

}  // namespace autodiff
