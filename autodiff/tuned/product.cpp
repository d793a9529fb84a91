#include "autodiff/tuned/product.hpp"

#include <algorithm>

#include "autodiff/tuned/lanes.hpp"

namespace autodiff::tuned {
namespace {

using std::size_t;

// The part of a product that starts at a row and a column.
struct Panel {
  Rows a, b;
  size_t top, bottom, left, columns;
  Extras extras;
  Real* z;
};

// Fills V vectors' worth of columns, in tiles of R rows. At an edge, a row repeats or a vector
// steps back to overlap the one before it, so that no tile is partial.
template <size_t N, size_t R, size_t V>
[[gnu::always_inline]] inline size_t fill_tiles(const Panel p) {
  if constexpr (N > 1 && V == 1)
    if (p.columns < N) return fill_tiles<N / 2, R, V>(p);
  const size_t left = std::min(p.left, p.columns - N),
               edge = std::min((V - 1) * N, p.columns - N - left);
  const auto column = [=](size_t v) { return v + 1 < V ? v * N : edge; };
  const size_t depth = p.b.starts.size(), *b_starts = p.b.starts.data();
  const Real *b_left = p.b.data + left, *gate = p.extras.gate;
  for (size_t top = p.top; top < p.bottom; top += R) {
    const auto row = [&](size_t r) { return std::min(top + r, p.bottom - 1); };
    const Real* a[R];
    Lanes<N> sums[R][V];
#pragma GCC unroll 8
    for (size_t r = 0; r < R; ++r) {
      a[r] = p.a.data + p.a.starts[row(r)];
      const Lanes<N> start = (p.extras.row_bias ? p.extras.row_bias[row(r)] : 0) - Lanes<N>{};
#pragma GCC unroll 8
      for (size_t v = 0; v < V; ++v)
        sums[r][v] =
            p.extras.column_bias ? load<N>(p.extras.column_bias + left + column(v)) : start;
    }

    // [tile]
    for (size_t k = 0; k < depth; ++k) {
      Lanes<N> b[V];
      for (size_t v = 0; v < V; ++v) b[v] = load<N>(b_left + b_starts[k] + column(v));
      for (size_t r = 0; r < R; ++r)
        for (size_t v = 0; v < V; ++v) sums[r][v] += a[r][k * p.a.step] * b[v];
    }
    // [/tile]

#pragma GCC unroll 8
    for (size_t r = 0; r < R; ++r) {
      const size_t at = row(r) * p.columns + left;
#pragma GCC unroll 8
      for (size_t v = 0; v < V; ++v) {
        Lanes<N> sum = sums[r][v];
        if (gate) {
          __builtin_prefetch(gate + at + v * N + 128);  // A wide layer comes from main memory.
          sum = (gate == p.z ? sum : load<N>(gate + at + column(v))) <= 0 ? 0 : sum;
        }
        store(p.z + at + column(v), sum);
      }
    }
  }
  return V * N;
}

template <size_t R, size_t V>
void fill(Panel& p) {
  with_vectors([&](auto widest) { p.left += fill_tiles<widest, R, V>(p); });
}

// Tall tiles need fewer loads, unless their last rows are wasted.
template <size_t V>
void fill(Panel& p) {
  const size_t rows = p.bottom - p.top;
  if (rows % 6 == 0 || (V < 4 && rows > 32)) return fill<6, V>(p);
  rows % 5 == 0 ? fill<5, V>(p) : fill<4, V>(p);
}

}  // namespace

Indices evenly(size_t count, size_t gap) {
  Indices starts(count);
  for (size_t i = 0; i < count; ++i) starts[i] = i * gap;
  return starts;
}

void multiply(Rows a, Rows b, size_t columns, Extras extras, Real* z) {
  size_t n = 0;  // Lanes in a vector.
  with_vectors([&](auto widest) { n = widest; });
  // A wide result is written a band of rows at a time, since memory streams in only that order.
  const size_t rows = a.starts.size(), band = columns > 512 && rows > 32 ? 12 : rows;
  for (size_t top = 0; top < rows; top += band) {
    Panel p{a, b, top, std::min(top + band, rows), 0, columns, extras, z};
    // Only AVX-512 has the registers for four vectors across.
    while (n == lanes_in<64> && p.left + 3 * n < columns) fill<4>(p);
    while (p.left + n < columns) fill<2>(p);
    while (p.left < columns) fill<8, 1>(p);
  }
}

}  // namespace autodiff::tuned
