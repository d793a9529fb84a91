#include "autodiff/plain_kernels.hpp"

#include <numeric>

namespace autodiff::plain {

using std::size_t;

Tensor take_rows(const Tensor& x, const Indices& rows) {
  const size_t width = x.size() / x.shape(0);
  Shape shape = x.shape();
  shape[0] = rows.size();
  Tensor taken = zeros(shape);
  for (size_t i = 0; i < taken.size(); ++i)
    taken.flat(i) = x.flat(rows[i / width] * width + i % width);
  return taken;
}

static Real entry(Factor f, size_t row, size_t column) {
  return f.flipped ? f.matrix(column, row) : f.matrix(row, column);
}

Tensor dot(Factor a, Factor b) {
  Tensor z = zeros({a.rows(), b.columns()});
  for (size_t i = 0; i < a.rows(); ++i)
    for (size_t j = 0; j < b.columns(); ++j)
      for (size_t k = 0; k < a.columns(); ++k) z(i, j) += entry(a, i, k) * entry(b, k, j);
  return z;
}

Tensor dot_plus(Factor a, Factor b, const Tensor& row) { return plain::dot(a, b) + row; }

Tensor relu_dot_plus(Factor a, Factor b, const Tensor& row) {
  const Tensor z = plain::dot_plus(a, b, row);
  return plain::where_positive(z, z);
}

Tensor dot_where_positive(const Tensor& x, Factor a, Factor b) {
  return plain::where_positive(x, plain::dot(a, b));
}

Tensor transposed_copy(const Tensor& matrix) {
  Tensor flipped = zeros({matrix.shape(1), matrix.shape(0)});
  for (size_t i = 0; i < matrix.shape(0); ++i)
    for (size_t j = 0; j < matrix.shape(1); ++j) flipped(j, i) = matrix(i, j);
  return flipped;
}

void add_to(Tensor& total, const Tensor& share) { total += share; }

Tensor broadcast_to(const Tensor& x, const Shape& shape) { return zeros(shape) + x; }

Tensor sum_to(const Tensor& x, const Shape& shape, double scale) {
  xt::xarray<double> sums = zeros(shape);
  xt::xarray<size_t> numbered(shape);
  std::iota(numbered.begin(), numbered.end(), 0);
  const xt::xarray<size_t> origin = xt::broadcast(numbered, x.shape());
  for (size_t i = 0; i < x.size(); ++i) sums.flat(origin.flat(i)) += x.flat(i);
  return scale * sums;
}

double sum_of_products(const Tensor& a, const Tensor& b) { return xt::sum(in_double(a) * b)(); }

Tensor where_positive(const Tensor& x, const Tensor& values) {
  return xt::where(x <= Real{0}, Real{0}, values);
}

// [plain-products]
// A convolution is a sum of products: output += input × weight. This visits each product once.
template <class Visit>
static void for_each_product(const Convolution& c, Visit visit) {
  for (size_t n = 0; n < c.images; ++n)
    for (size_t f = 0; f < c.filters; ++f)
      for (size_t y = 0; y < c.out_height; ++y)
        for (size_t x = 0; x < c.out_width; ++x)
          for (size_t k = 0; k < c.channels; ++k)
            for (size_t i = 0; i < c.filter_height; ++i)
              for (size_t j = 0; j < c.filter_width; ++j) {
                // In the padding these wrap round to huge numbers, and the product is skipped.
                const size_t row = y + i * c.dilation - c.padding;
                const size_t column = x + j * c.dilation - c.padding;
                if (row >= c.height || column >= c.width) continue;
                visit(((n * c.filters + f) * c.out_height + y) * c.out_width + x,
                      ((n * c.channels + k) * c.height + row) * c.width + column,
                      ((f * c.channels + k) * c.filter_height + i) * c.filter_width + j);
              }
}
// [/plain-products]

// [plain-convolve]
Tensor convolve(const Convolution& c, const Tensor& x, const Tensor& weight, const Tensor& bias) {
  Tensor y = plain::broadcast_to(reshaped(bias, {c.filters, 1, 1}), c.output_shape());
  for_each_product(
      c, [&](size_t out, size_t in, size_t w) { y.flat(out) += x.flat(in) * weight.flat(w); });
  return y;
}

Tensor convolve_to_input(const Convolution& c, const Tensor& g, const Tensor& weight) {
  Tensor dx = zeros(c.input_shape());
  for_each_product(
      c, [&](size_t out, size_t in, size_t w) { dx.flat(in) += g.flat(out) * weight.flat(w); });
  return dx;
}

Tensor convolve_to_weight(const Convolution& c, const Tensor& g, const Tensor& x) {
  Tensor dw = zeros(c.weight_shape());
  for_each_product(
      c, [&](size_t out, size_t in, size_t w) { dw.flat(w) += g.flat(out) * x.flat(in); });
  return dw;
}
// [/plain-convolve]

// Where in x each window's first maximum is.
static Indices places_of_maxima(const Tensor& x, size_t size) {
  const size_t height = x.shape(2);
  const size_t width = x.shape(3);
  Indices places;
  for (size_t plane = 0; plane < x.shape(0) * x.shape(1); ++plane)
    for (size_t top = 0; top + size <= height; top += size)
      for (size_t left = 0; left + size <= width; left += size) {
        const size_t corner = (plane * height + top) * width + left;
        size_t best = corner;
        for (size_t i = 0; i < size; ++i)
          for (size_t j = 0; j < size; ++j)
            if (beats(x.flat(corner + i * width + j), x.flat(best))) best = corner + i * width + j;
        places.push_back(best);
      }
  return places;
}

Tensor window_maxima(const Tensor& x, size_t size) {
  const Indices places = places_of_maxima(x, size);
  Tensor y = zeros({x.shape(0), x.shape(1), x.shape(2) / size, x.shape(3) / size});
  for (size_t i = 0; i < places.size(); ++i) y.flat(i) = x.flat(places[i]);
  return y;
}

Tensor route_to_maxima(const Tensor& g, const Tensor& x, size_t size) {
  const Indices places = places_of_maxima(x, size);
  Tensor dx = zeros(x.shape());
  for (size_t i = 0; i < places.size(); ++i) dx.flat(places[i]) = g.flat(i);
  return dx;
}

}  // namespace autodiff::plain
