#include "autodiff/tensor.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <stdexcept>

namespace autodiff {

Tensor full(const Shape& shape, Real value) {
  Tensor x = Tensor::from_shape(shape);
  std::fill_n(x.data(), x.size(), value);
  return x;
}

Tensor reshaped(Tensor x, const Shape& shape) {
  require_shapes(x.size() == element_count(shape), "reshape", x.shape(), shape);
  x.resize(shape);  // Keeps the data, since the size is the same.
  return x;
}

Indices range(std::size_t first, std::size_t past_last) {
  Indices indices(past_last - first);
  std::iota(indices.begin(), indices.end(), first);
  return indices;
}

std::size_t element_count(const Shape& shape) {
  return std::accumulate(shape.begin(), shape.end(), std::size_t{1}, std::multiplies<>());
}

std::string describe(const Shape& shape) {
  std::string lengths;
  for (const std::size_t length : shape) {
    if (!lengths.empty()) lengths += ',';
    lengths += std::to_string(length);
  }
  return '(' + lengths + ')';
}

void require_shapes(bool fit, const char* op, const Shape& a, const Shape& b) {
  if (fit) return;
  throw std::invalid_argument(std::string(op) + ": shapes " + describe(a) + " and " + describe(b) +
                              " do not fit");
}

void require_rank(const char* op, const Shape& x, std::size_t least, std::size_t most) {
  if (x.size() >= least && x.size() <= most) return;
  const std::string needs =
      ": needs rank " + std::to_string(least) + (most > least ? " or more, but " : ", but ");
  throw std::invalid_argument(op + needs + describe(x) + " has rank " + std::to_string(x.size()));
}

void require_axis(const char* op, const Shape& x, std::size_t axis) {
  if (axis < x.size()) return;
  throw std::invalid_argument(std::string(op) + ": there is no such axis, since " + describe(x) +
                              " has rank " + std::to_string(x.size()));
}

}  // namespace autodiff
