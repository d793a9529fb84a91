// Numbers, arrays of them and their shapes.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

// xtensor 0.26 moved its headers.
#if __has_include(<xtensor/containers/xarray.hpp>)
#include <xtensor/containers/xarray.hpp>
#include <xtensor/core/xmath.hpp>
#else
#include <xtensor/xarray.hpp>
#include <xtensor/xmath.hpp>
#endif

#include "autodiff/tuned/allocator.hpp"

namespace autodiff {

// Models train in float. Gradient checks compile the same sources in double.
#ifdef BLINDFOLD_DOUBLE
using Real = double;
#else
using Real = float;
#endif

// Row-major. An xtensor expression is lazy: store it in a Tensor, never in `auto`.
using Tensor = xt::xarray<Real, xt::layout_type::row_major, tuned::Allocator<Real>>;
using Shape = Tensor::shape_type;
using Indices = std::vector<std::size_t>;

// For a formula whose result fits in a float, although one of its steps may not.
inline auto in_double(const Tensor& x) { return xt::cast<double>(x); }

Tensor full(const Shape& shape, Real value);
inline Tensor zeros(const Shape& shape) { return full(shape, 0); }
Tensor reshaped(Tensor x, const Shape& shape);

// A "row" is everything that shares a first index: one example, or one whole image.
Tensor take_rows(const Tensor& x, const Indices& rows);
Indices range(std::size_t first, std::size_t past_last);

std::size_t element_count(const Shape& shape);
std::string describe(const Shape& shape);

// Throws std::invalid_argument, naming the op and both shapes, unless they fit.
void require_shapes(bool fit, const char* op, const Shape& a, const Shape& b);
// The same unless the rank, which is the number of axes, is from `least` to `most`.
void require_rank(const char* op, const Shape& x, std::size_t least, std::size_t most = SIZE_MAX);
void require_axis(const char* op, const Shape& x, std::size_t axis);

}  // namespace autodiff
