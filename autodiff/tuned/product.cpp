#include "autodiff/tuned/product.hpp"

#include <algorithm>

#include "autodiff/tuned/lanes.hpp"

namespace autodiff::tuned {
namespace {

using std::size_t;

struct Product {
  Rows a, b;
  size_t top, bottom, columns;
  Bias bias;
  Real* z;
};

// Fills V vectors' worth of columns from `left`, in tiles of R rows. At an edge, a row repeats or a
// vector steps back to overlap the one before it, so that no tile is partial.
template <size_t N, size_t R, size_t V>
[[gnu::always_inline]] inline size_t fill_panel(const Product p, size_t left) {
  const size_t depth = p.b.starts.size(), *b_starts = p.b.starts.data();
  size_t column[V], row[R];
  for (size_t v = 0; v < V; ++v)
    column[v] = v + 1 < V ? left + v * N : std::min(left + v * N, p.columns - N);
  for (size_t top = p.top; top < p.bottom; top += R) {
    const Real* a[R];
    Lanes<N> sums[R][V];
#pragma GCC unroll 8
    for (size_t r = 0; r < R; ++r) {
      row[r] = std::min(top + r, p.bottom - 1);
      a[r] = p.a.data + p.a.starts[row[r]];
      const Lanes<N> start = (p.bias.of_row ? p.bias.of_row[row[r]] : 0) - Lanes<N>{};
#pragma GCC unroll 8
      for (size_t v = 0; v < V; ++v)
        sums[r][v] = p.bias.of_column ? load<N>(p.bias.of_column + column[v]) : start;
    }

    // [tile]
    for (size_t k = 0; k < depth; ++k) {
      Lanes<N> b[V];
      for (size_t v = 0; v < V; ++v) b[v] = load<N>(p.b.data + b_starts[k] + column[v]);
      for (size_t r = 0; r < R; ++r)
        for (size_t v = 0; v < V; ++v) sums[r][v] += a[r][k * p.a.step] * b[v];
    }
    // [/tile]

#pragma GCC unroll 8
    for (size_t r = 0; r < R; ++r)
#pragma GCC unroll 8
      for (size_t v = 0; v < V; ++v) store(p.z + row[r] * p.columns + column[v], sums[r][v]);
  }
  return V * N;
}

// Tiles as large as the registers allow: AVX-512 has 32 of them, and the others 16 at least.
template <size_t N>
[[gnu::always_inline]] inline void fill_panels(const Product& p) {
  if constexpr (N > 1)
    if (p.columns < N) return fill_panels<N / 2>(p);
  constexpr bool roomy = sizeof(Lanes<N>) == 64;
  const bool fives = (p.bottom - p.top) % 5 == 0;
  for (size_t left = 0; left < p.columns;) {
    const size_t vectors = (p.columns - left + N - 1) / N;
    if (roomy && vectors >= 4 && vectors != 5) {
      left += fives ? fill_panel<N, 5, 4>(p, left) : fill_panel<N, 4, 4>(p, left);
    } else if (vectors >= 3 && vectors != 4 && (roomy || !fives)) {
      left += fill_panel<N, 4, 3>(p, left);
    } else if (vectors >= 2) {
      left += fives ? fill_panel<N, 5, 2>(p, left) : fill_panel<N, 6, 2>(p, left);
    } else {
      left += fill_panel<N, 8, 1>(p, left);
    }
  }
}

}  // namespace

Indices evenly(size_t count, size_t gap) {
  Indices starts(count);
  for (size_t i = 0; i < count; ++i) starts[i] = i * gap;
  return starts;
}

void multiply(Rows a, Rows b, size_t columns, Bias bias, Real* z) {
  // A wide result is written a band of rows at a time, since memory streams in only that order.
  const size_t rows = a.starts.size(), band = columns > 512 && rows > 32 ? 8 : rows;
  with_vectors([&](auto lanes) {
    for (size_t top = 0; top < rows; top += band)
      fill_panels<lanes>({a, b, top, std::min(top + band, rows), columns, bias, z});
  });
}

}  // namespace autodiff::tuned
