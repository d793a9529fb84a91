// Max-pooling without branches. The common window sizes are compiled separately, so that their
// loops unroll.
#include <algorithm>
#include <type_traits>

#include "autodiff/kernels.hpp"
#include "autodiff/tuned/lanes.hpp"

namespace autodiff {
namespace {

using std::size_t;

// Calls visit(window size, start of a row of windows in x, start of its outputs).
template <class Visit>
void for_each_window_row(const Tensor& x, size_t size, Visit visit) {
  const size_t height = x.shape(2);
  const size_t width = x.shape(3);
  const size_t planes = x.shape(0) * x.shape(1);
  const auto all_rows = [&](auto known_size) {
    size_t out = 0;
    for (size_t plane = 0; plane < planes; ++plane)
      for (size_t top = 0; top + known_size <= height; top += known_size, out += width / known_size)
        visit(known_size, (plane * height + top) * width, out);
  };
  if (size == 2) return all_rows(std::integral_constant<size_t, 2>{});
  if (size == 4) return all_rows(std::integral_constant<size_t, 4>{});
  all_rows(size);
}

}  // namespace

Tensor window_maxima(const Tensor& x, size_t size) {
  const size_t width = x.shape(3);
  Tensor y = Tensor::from_shape({x.shape(0), x.shape(1), x.shape(2) / size, width / size});
  const Real* pixels = x.data();
  Real* maxima = y.data();
  for_each_window_row(x, size, [=](auto n, size_t in, size_t out) {
#pragma omp simd simdlen(4)
    for (size_t w = 0; w < width / n; ++w) {
      const Real* window = pixels + in + w * n;
      Real best = window[0];
      for (size_t i = 0; i < n; ++i)
        for (size_t j = 0; j < n; ++j) {
          const Real value = window[i * width + j];
          best = value > best ? value : best;
        }
      maxima[out + w] = best;
    }
  });
  return y;
}

Tensor route_to_maxima(const Tensor& g, const Tensor& x, size_t size) {
  const size_t width = x.shape(3);
  Tensor dx = zeros(x.shape());
  const Real* pixels = x.data();
  const Real* shares = g.data();
  Real* routed = dx.data();
  std::vector<int> places(width / size);
  for_each_window_row(x, size, [=, place = places.data()](auto n, size_t in, size_t out) {
#pragma omp simd simdlen(4)
    for (size_t w = 0; w < width / n; ++w) {
      const Real* window = pixels + in + w * n;
      Real best = window[0];
      int where = 0;
      for (size_t i = 0; i < n; ++i)
        for (size_t j = 0; j < n; ++j) {
          const Real value = window[i * width + j];
          where += (value > best) * (static_cast<int>(i * width + j) - where);
          best = value > best ? value : best;
        }
      place[w] = where;
    }
    for (size_t w = 0; w < width / n; ++w) routed[in + w * n + place[w]] = shares[out + w];
  });
  return dx;
}

}  // namespace autodiff
