// Matrix products: through OpenBLAS, except where a small one is quicker without it.
#include <cblas.h>

#include <algorithm>

#include "autodiff/kernels.hpp"
#include "autodiff/tuned/small_product.hpp"

namespace autodiff {
namespace {

#ifdef BLINDFOLD_DOUBLE
constexpr auto gemm = cblas_dgemm;
constexpr auto gemv = cblas_dgemv;
#else
constexpr auto gemm = cblas_sgemm;
constexpr auto gemv = cblas_sgemv;
#endif

void add_product(Factor a, Factor b, Real* z) {
  const auto form = [](Factor f) { return f.flipped ? CblasTrans : CblasNoTrans; };
  const std::size_t stride = a.matrix.shape(1);
  if (b.columns() == 1) {
    gemv(CblasRowMajor, form(a), a.matrix.shape(0), stride, 1, a.matrix.data(), stride,
         b.matrix.data(), 1, 1, z, 1);
  } else {
    gemm(CblasRowMajor, form(a), form(b), a.rows(), b.columns(), a.columns(), 1, a.matrix.data(),
         stride, b.matrix.data(), b.matrix.shape(1), 1, z, b.columns());
  }
}

Tensor product(Factor a, Factor b, const Tensor* row) {
  require_shapes(a.matrix.dimension() == 2 && b.matrix.dimension() == 2 && a.columns() == b.rows(),
                 "matmul", a.matrix.shape(), b.matrix.shape());
  if (row) require_shapes(row->shape() == Shape{b.columns()}, "affine", b.matrix.shape(), row->shape());
  const Shape shape{a.rows(), b.columns()};
  if (tuned::suits_small_product(a, b)) {
    Tensor z = Tensor::from_shape(shape);
    tuned::small_product(a, b, row ? row->data() : nullptr, z.data());
    return z;
  }
  Tensor z = row ? broadcast_to(*row, shape) : zeros(shape);
  if (z.size() > 0 && a.columns() > 0) add_product(a, b, z.data());
  return z;
}

}  // namespace

Tensor dot(Factor a, Factor b) { return product(a, b, nullptr); }

Tensor dot_plus(Factor a, Factor b, const Tensor& row) { return product(a, b, &row); }

Tensor transposed_copy(const Tensor& matrix) {
  require_shapes(matrix.dimension() == 2, "transpose", matrix.shape(), {1, 1});
  const std::size_t rows = matrix.shape(0);
  const std::size_t columns = matrix.shape(1);
  Tensor flipped = Tensor::from_shape({columns, rows});
  const Real* from = matrix.data();
  Real* to = flipped.data();
  for (std::size_t j = 0; j < columns; ++j) {
#pragma omp simd
    for (std::size_t i = 0; i < rows; ++i) to[j * rows + i] = from[i * columns + j];
  }
  return flipped;
}

}  // namespace autodiff
