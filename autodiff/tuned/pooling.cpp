// Max-pooling without branches, four windows at once: rows are too short for more.
#include <algorithm>

#include "autodiff/plain_kernels.hpp"
#include "autodiff/tuned/lanes.hpp"

namespace autodiff {
namespace {

using std::size_t;
using namespace tuned;

bool is_usual(const Tensor& x, size_t size) {
  return (size == 2 || size == 4) && x.shape(3) >= 4 * size;
}

// Calls visit(size, a window's corner in x, its output) for the first of every four windows in a
// row. The size is a constant, so that the compiler unrolls the loops over a window.
void for_each_four_windows(const Tensor& x, size_t size, auto visit) {
  const size_t planes = x.shape(0) * x.shape(1), height = x.shape(2), width = x.shape(3);
  const auto all = [=](auto n) {
    for (size_t plane = 0, out = 0; plane < planes; ++plane)
      for (size_t top = 0; top + n <= height; top += n, out += width / n)
        for (size_t next = 0; next < width / n; next += 4) {
          const size_t first = std::min(next, width / n - 4);
          visit(n, (plane * height + top) * width + first * n, out + first);
        }
  };
  with_vectors([=](auto) {
    size == 2 ? all(std::integral_constant<int, 2>{}) : all(std::integral_constant<int, 4>{});
  });
}

// Gives each of four neighbouring windows' shares to its maximum, and 0 to its other pixels.
template <int N>
[[gnu::always_inline]] inline void route(const Real* shares, const Real* pixels, size_t width,
                                         Real* routed) {
  Lanes<4> best = -INFINITY - Lanes<4>{}, place{};
#pragma GCC unroll 16
  for (int k = 0; k < N * N; ++k) {
    const Real* pixel = pixels + k / N * width + k % N;
    const Lanes<4> values{pixel[0], pixel[N], pixel[2 * N], pixel[3 * N]};
    const auto wins =
        (values > best) | (values != values);  // NOLINT: only NaN differs from itself.
    best = wins ? values : best;
    place = wins ? static_cast<Real>(k) : place;
  }
  const Lanes<4> share = load<4>(shares);
#pragma GCC unroll 4
  for (int left = 0; left < 4 * N; left += 4) {
    // For each of the next four pixels in a row, its window's value.
    const auto spread = [left](Lanes<4> v) {
      return Lanes<4>{v[left / N], v[(left + 1) / N], v[(left + 2) / N], v[(left + 3) / N]};
    };
#pragma GCC unroll 4
    for (int i = 0; i < N; ++i) {
      const Lanes<4> own = Lanes<4>{0, 1, 2 % N, 3 % N} + static_cast<Real>(i * N);
      store(routed + i * width + left, spread(place) == own ? spread(share) : 0);
    }
  }
}

}  // namespace

Tensor row_maxima(const Tensor& matrix) {
  require_rank("row_maxima", matrix.shape(), 2, 2);
  Tensor maxima = full({matrix.shape(0), 1}, -INFINITY);
  const Real* value = matrix.data();
  for (Real& best : maxima.storage())
    for (size_t j = 0; j < matrix.shape(1); ++j, ++value)
      best = beats(*value, best) ? *value : best;
  return maxima;
}

Tensor window_maxima(const Tensor& x, size_t size) {
  if (!is_usual(x, size)) return plain::window_maxima(x, size);
  Tensor y = Tensor::from_shape({x.shape(0), x.shape(1), x.shape(2) / size, x.shape(3) / size});
  const auto visit = [pixels = x.data(), maxima = y.data(), width = x.shape(3)](auto n, size_t in,
                                                                                size_t out) {
#pragma omp simd
    for (int w = 0; w < 4; ++w) {
      Real best = -INFINITY;
      int has_nan = 0;
      for (int i = 0; i < n; ++i)
        for (int j = 0; j < n; ++j) {
          const Real value = pixels[in + w * n + i * width + j];
          best = value > best ? value : best;
          has_nan |= std::isnan(value);
        }
      maxima[out + w] = has_nan ? NAN : best;
    }
  };
  for_each_four_windows(x, size, visit);
  return y;
}

Tensor route_to_maxima(const Tensor& g, const Tensor& x, size_t size) {
  if (!is_usual(x, size)) return plain::route_to_maxima(g, x, size);
  const bool covered = x.size() == g.size() * size * size;
  Tensor dx = covered ? Tensor::from_shape(x.shape()) : zeros(x.shape());
  const auto visit = [pixels = x.data(), shares = g.data(), routed = dx.data(), width = x.shape(3)](
                         auto n, size_t in, size_t out) {
    route<n>(shares + out, pixels + in, width, routed + in);
  };
  for_each_four_windows(x, size, visit);
  return dx;
}

}  // namespace autodiff
