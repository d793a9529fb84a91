#include "autodiff/shape_ops.hpp"

#include <algorithm>
#include <stdexcept>

#include "autodiff/kernels.hpp"

namespace autodiff {

// [broadcast]
// Each copy of an element sends back a share, so broadcasting backwards is summing.
Var broadcast(Var x, const Shape& shape) {
  if (x.shape() == shape) return x;
  auto to_x = [=](const Tensor& g) -> Tensor { return sum_to(g, x.shape()); };
  return record("broadcast", broadcast_to(x.value(), shape), {{x, to_x}});
}

Var sum(Var x) {
  auto to_x = [=](const Tensor& g) -> Tensor { return broadcast_to(g, x.shape()); };
  return record("sum", sum_to(x.value(), {}), {{x, to_x}});
}
// [/broadcast]

// A mean can fit in a float where its sum does not, so the scale is applied before rounding.
static Var reduce(const char* op, Var x, std::size_t axis, double scale) {
  Shape kept = x.shape();
  Shape dropped = x.shape();
  kept[axis] = 1;
  dropped.erase(dropped.begin() + axis);
  auto to_x = [=](const Tensor& g) -> Tensor {
    return broadcast_to(reshaped(scale * g, kept), x.shape());
  };
  return record(op, reshaped(sum_to(x.value(), kept, scale), dropped), {{x, to_x}});
}

Var sum(Var x, std::size_t axis) {
  require_axis("sum", x.shape(), axis);
  return reduce("sum", x, axis, 1);
}

Var mean(Var x, std::size_t axis) {
  require_axis("mean", x.shape(), axis);
  if (x.shape()[axis] == 0) throw std::invalid_argument("mean: there is nothing to average");
  return reduce("mean", x, axis, 1.0 / x.shape()[axis]);
}

Var mean(Var x) { return mean(reshape(x, {x.value().size()}), 0); }

// Shapes line up at their last axes, where lengths must be equal or 1.
Shape common_shape(const char* op, const Shape& a, const Shape& b) {
  Shape shape = a.size() > b.size() ? a : b;
  const Shape& shorter = a.size() > b.size() ? b : a;
  for (std::size_t back = 1; back <= shorter.size(); ++back) {
    std::size_t& length = shape[shape.size() - back];
    const std::size_t other = shorter[shorter.size() - back];
    require_shapes(length == other || length == 1 || other == 1, op, a, b);
    if (length == 1) length = other;
  }
  return shape;
}

std::pair<Var, Var> broadcast_together(const char* op, Var a, Var b) {
  if (a.shape() == b.shape()) return {a, b};
  const Shape shape = common_shape(op, a.shape(), b.shape());
  return {broadcast(a, shape), broadcast(b, shape)};
}

static Tensor gathered(const Tensor& x, const Indices& from, const Shape& shape) {
  require_shapes(from.size() == element_count(shape), "gather", {from.size()}, shape);
  Tensor y = Tensor::from_shape(shape);
  for (std::size_t i = 0; i < from.size(); ++i) {
    if (from[i] >= x.size()) throw std::invalid_argument("gather: an index is past the end");
    y.flat(i) = x.flat(from[i]);
  }
  return y;
}

static Tensor scattered(const Tensor& x, const Indices& to, const Shape& shape) {
  require_shapes(to.size() == x.size(), "scatter", {to.size()}, x.shape());
  xt::xarray<double> y = zeros(shape);  // In float, a long sum would drift.
  for (std::size_t i = 0; i < to.size(); ++i) {
    if (to[i] >= y.size()) throw std::invalid_argument("scatter: an index is past the end");
    y.flat(to[i]) += x.flat(i);
  }
  return y;
}

Var gather(Var x, const Indices& from, const Shape& shape) {
  auto to_x = [=](const Tensor& g) -> Tensor { return scattered(g, from, x.shape()); };
  return record("gather", gathered(x.value(), from, shape), {{x, to_x}});
}

Var scatter(Var x, const Indices& to, const Shape& shape) {
  auto to_x = [=](const Tensor& g) -> Tensor { return gathered(g, to, x.shape()); };
  return record("scatter", scattered(x.value(), to, shape), {{x, to_x}});
}

Var reshape(Var x, const Shape& shape) {
  auto to_x = [=](const Tensor& g) -> Tensor { return reshaped(g, x.shape()); };
  return record("reshape", reshaped(x.value(), shape), {{x, to_x}});
}

Var transpose(Var x) {
  auto to_x = [](const Tensor& g) -> Tensor { return transposed_copy(g); };
  return record("transpose", transposed_copy(x.value()), {{x, to_x}});
}

Var swap_axes(Var x, std::size_t i, std::size_t j) {
  require_axis("swap_axes", x.shape(), std::max(i, j));
  Indices order = range(0, x.shape().size());
  std::swap(order[i], order[j]);
  auto swapped = [=](const Tensor& t) -> Tensor { return xt::transpose(t, order); };
  if (i == j) return x;
  return record("swap_axes", swapped(x.value()), {{x, swapped}});
}

Var concat_rows(const std::vector<Var>& parts) {
  if (parts.empty()) throw std::invalid_argument("concat_rows: nothing to join");
  Shape shape = parts[0].shape();
  std::vector<Input> inputs;
  std::size_t rows = 0;
  for (const Var& part : parts) {
    const Shape& own = part.shape();
    require_rank("concat_rows", own, 1);
    const bool fit = std::equal(own.begin() + 1, own.end(), shape.begin() + 1, shape.end());
    require_shapes(fit, "concat_rows", shape, own);
    const Indices own_rows = range(rows, rows + own[0]);
    inputs.push_back({part, [=](const Tensor& g) -> Tensor { return take_rows(g, own_rows); }});
    rows += own[0];
  }
  shape[0] = rows;
  Tensor joined = Tensor::from_shape(shape);
  Real* end = joined.data();
  for (const Var& part : parts) end = std::copy_n(part.value().data(), part.value().size(), end);
  return record("concat_rows", std::move(joined), std::move(inputs));
}

}  // namespace autodiff
