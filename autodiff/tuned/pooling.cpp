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

// Calls visit(size, a window's corner in x, its output), which the compiler unrolls and vectorises.
void for_each_window(const Tensor& x, size_t size, auto visit) {
  const size_t planes = x.shape(0) * x.shape(1), height = x.shape(2), width = x.shape(3);
  const auto all = [=](auto n) {
    for (size_t plane = 0, out = 0; plane < planes; ++plane)
      for (size_t top = 0; top + n <= height; top += n, out += width / n)
        for (size_t next = 0; next < width / n; next += 4) {
          const size_t first = std::min(next, width / n - 4),
                       in = (plane * height + top) * width + first * n;
#pragma omp simd
          for (int w = 0; w < 4; ++w) visit(n, in + w * n, out + first + w);
        }
  };
  with_vectors([=](auto) {
    size == 2 ? all(std::integral_constant<int, 2>{}) : all(std::integral_constant<int, 4>{});
  });
}

}  // namespace

Tensor window_maxima(const Tensor& x, size_t size) {
  if (!is_usual(x, size)) return plain::window_maxima(x, size);
  Tensor y = Tensor::from_shape({x.shape(0), x.shape(1), x.shape(2) / size, x.shape(3) / size});
  for_each_window(
      x, size,
      [pixels = x.data(), maxima = y.data(), width = x.shape(3)](auto n, size_t in, size_t out) {
        Real best = pixels[in];
        for (int i = 0; i < n; ++i)
          for (int j = 0; j < n; ++j) {
            const Real value = pixels[in + i * width + j];
            best = value > best ? value : best;
          }
        maxima[out] = best;
      });
  return y;
}

Tensor route_to_maxima(const Tensor& g, const Tensor& x, size_t size) {
  if (!is_usual(x, size)) return plain::route_to_maxima(g, x, size);
  const bool covered = x.size() == g.size() * size * size;
  Tensor dx = covered ? Tensor::from_shape(x.shape()) : zeros(x.shape());
  for_each_window(x, size,
                  [pixels = x.data(), shares = g.data(), routed = dx.data(), width = x.shape(3)](
                      auto n, size_t in, size_t out) {
                    Real best = pixels[in], where = 0;
                    const Real share = shares[out];
                    for (int i = 0; i < n; ++i)
                      for (int j = 0; j < n; ++j) {
                        const Real value = pixels[in + i * width + j];
                        where = value > best ? i * n + j : where;
                        best = value > best ? value : best;
                      }
                    for (int i = 0; i < n; ++i)
                      for (int j = 0; j < n; ++j)
                        routed[in + i * width + j] = where == i * n + j ? share : 0;
                  });
  return dx;
}

}  // namespace autodiff
