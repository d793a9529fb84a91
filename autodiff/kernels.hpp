// Arithmetic on tensors, with no tape in sight. All tuning lives behind this header, in tuned/.
// To learn what a kernel computes, read its twin in plain_kernels.cpp.
#pragma once

#include <memory>

#include "autodiff/tensor.hpp"

namespace autodiff {

// A matrix, or its transpose without the copy. It keeps a temporary alive.
struct Factor {
  Factor(const Tensor& x, bool flip = false) : matrix(x), flipped(flip) {}
  Factor(Tensor&& x, bool flip = false)
      : kept(std::make_shared<Tensor>(std::move(x))), matrix(*kept), flipped(flip) {}
  std::size_t rows() const { return matrix.shape(flipped ? 1 : 0); }
  std::size_t columns() const { return matrix.shape(flipped ? 0 : 1); }

  std::shared_ptr<const Tensor> kept;
  const Tensor& matrix;
  bool flipped;
};
inline Factor transposed(const Tensor& matrix) { return {matrix, true}; }
inline Factor transposed(Tensor&& matrix) { return {std::move(matrix), true}; }

Tensor dot(Factor a, Factor b);
Tensor dot_plus(Factor a, Factor b, const Tensor& row);  // Adds `row` to each row of a b.
// The same two followed by where_positive, without a second pass over the result.
Tensor relu_dot_plus(Factor a, Factor b, const Tensor& row);
Tensor dot_where_positive(const Tensor& x, Factor a, Factor b);
Tensor transposed_copy(const Tensor& matrix);

void add_to(Tensor& total, const Tensor& share);  // total += share, for equal shapes.
Tensor broadcast_to(const Tensor& x, const Shape& shape);
// Sums what broadcast_to would have repeated, and scales the sums. These two work in double.
Tensor sum_to(const Tensor& x, const Shape& shape, double scale = 1);
double sum_of_products(const Tensor& a, const Tensor& b);
Tensor where_positive(const Tensor& x, const Tensor& values);  // 0 where x ≤ 0.
bool all_finite(const Tensor& x);

// The sizes of one convolution, checked.
struct Convolution {
  Convolution(const Shape& x, const Shape& weight, std::size_t pad, std::size_t dilate);
  Shape input_shape() const { return {images, channels, height, width}; }
  Shape weight_shape() const { return {filters, channels, filter_height, filter_width}; }
  Shape output_shape() const { return {images, filters, out_height, out_width}; }

  std::size_t images, channels, height, width;
  std::size_t filters, filter_height, filter_width;
  std::size_t padding, dilation;
  std::size_t out_height, out_width;
};

Tensor convolve(const Convolution& c, const Tensor& x, const Tensor& weight, const Tensor& bias);
Tensor convolve_to_input(const Convolution& c, const Tensor& g, const Tensor& weight);
Tensor convolve_to_weight(const Convolution& c, const Tensor& g, const Tensor& x);

// Whether a value takes over from the maximum so far. NaN does, so that it is not lost.
inline bool beats(Real value, Real best) { return value > best || std::isnan(value); }
Tensor row_maxima(const Tensor& matrix);  // Shaped (rows, 1).
Tensor window_maxima(const Tensor& x, std::size_t size);
Tensor route_to_maxima(const Tensor& g, const Tensor& x, std::size_t size);

// Call once in each thread that trains. It changes settings of the whole process, so the library
// leaves that to the program: one BLAS thread, freed memory kept for reuse, denormals as zero.
void tune_for_training();

}  // namespace autodiff
