// The kernels as their definitions. The book teaches from these, and the tests hold the tuned
// kernels to them.
#pragma once

#include "autodiff/kernels.hpp"

namespace autodiff::plain {

Tensor take_rows(const Tensor& x, const Indices& rows);
Tensor dot(Factor a, Factor b);
Tensor dot_plus(Factor a, Factor b, const Tensor& row);
Tensor relu_dot_plus(Factor a, Factor b, const Tensor& row);
Tensor dot_where_positive(const Tensor& x, Factor a, Factor b);
Tensor transposed_copy(const Tensor& matrix);

void add_to(Tensor& total, const Tensor& share);
Tensor broadcast_to(const Tensor& x, const Shape& shape);
Tensor sum_to(const Tensor& x, const Shape& shape, double scale = 1);
double sum_of_products(const Tensor& a, const Tensor& b);
Tensor where_positive(const Tensor& x, const Tensor& values);

Tensor convolve(const Convolution& c, const Tensor& x, const Tensor& weight, const Tensor& bias);
Tensor convolve_to_input(const Convolution& c, const Tensor& g, const Tensor& weight);
Tensor convolve_to_weight(const Convolution& c, const Tensor& g, const Tensor& x);

Tensor window_maxima(const Tensor& x, std::size_t size);
Tensor route_to_maxima(const Tensor& g, const Tensor& x, std::size_t size);

}  // namespace autodiff::plain
