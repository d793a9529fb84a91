#include "autodiff/tuned/product.hpp"

#include "autodiff/tuned/tile.hpp"

namespace autodiff::tuned {
namespace {

using std::size_t;

constexpr size_t few_rows = 32;

// The rows from `top` to just before `bottom`. The columns before `left` are done.
struct Band {
  size_t top, bottom, left;
};

// Its rows lie so far apart that the processor cannot guess which numbers are needed next.
bool is_wide(const Product& p) { return p.columns > 512; }

// Fills tiles of R rows by V vectors, for as long as the columns that remain need all V. The lowest
// tile steps back to overlap the one above it.
template <size_t N, size_t R, size_t V>
[[gnu::always_inline]] inline size_t fill_tiles(const Product p, Band band) {
  if constexpr (N > 1 && V == 1)
    if (p.columns < N) return fill_tiles<N / 2, R, V>(p, band);
  const size_t depth = p.b.starts.size(), *b_starts = p.b.starts.data();
  for (; band.left + (V - 1) * N < p.columns; band.left += V * N) {
    for (size_t top = band.top; top < band.bottom; top += R) {
      const Tile<N, R, V> tile(p, std::min(top, band.bottom - R), band.left);
      const Real* a = p.a.data + tile.top * p.a.down;
      const Real* b_left = p.b.data + tile.left;
      const size_t ahead = (V + top / R % V) * N;  // The tiles take turns to send for the next V.
      Lanes<N> sums[R][V];
      tile.start(sums, p.extras);
      // [tile]
      for (size_t k = 0; k < depth; ++k) {
        const Real* b_row = b_left + b_starts[k];
        if (is_wide(p)) __builtin_prefetch(b_row + ahead);
        Lanes<N> b[V];
        for (size_t v = 0; v < V; ++v) b[v] = load<N>(b_row + tile.column(v));
        for (size_t r = 0; r < R; ++r)
          for (size_t v = 0; v < V; ++v) sums[r][v] += a[r * p.a.down + k * p.a.across] * b[v];
      }
      // [/tile]
      tile.write(sums, p);
    }
  }
  return band.left;
}

template <size_t R, size_t V>
void fill(const Product& p, Band& band) {
  with_vectors([&](auto widest) { band.left = fill_tiles<widest, R, V>(p, band); });
}

// Tall tiles need fewer loads, unless their last rows are wasted.
template <size_t V>
void fill(const Product& p, Band& band) {
  const size_t rows = band.bottom - band.top;
  if (p.a.rows < 4) return fill<1, V>(p, band);
  if (rows % 6 == 0) return fill<6, V>(p, band);
  if (rows <= few_rows) return rows % 5 == 0 ? fill<5, V>(p, band) : fill<4, V>(p, band);
  Band upper{band.top, band.bottom - (rows % 6 < 3 ? 8 : 4), band.left};
  Band lower{upper.bottom, band.bottom, band.left};
  fill<6, V>(p, upper);
  fill<4, V>(p, lower);
  band.left = lower.left;
}

}  // namespace

Indices evenly(size_t count, size_t gap) {
  Indices starts(count);
  for (size_t i = 0; i < count; ++i) starts[i] = i * gap;
  return starts;
}

void multiply(const Product& p) {
  // A wide result is written a band of rows at a time, since memory streams in only that order.
  const size_t rows = p.a.rows, height = is_wide(p) && rows > few_rows ? 12 : rows;
  for (size_t top = 0; top < rows; top += height) {
    Band band{top, std::min(top + height, rows), 0};
    if (widest_lanes() == lanes_in<64>) {  // Only AVX-512 has the registers for these.
      fill<4>(p, band);
      if (height > few_rows) fill<8, 3>(p, band);
      if (height > few_rows) fill<8, 2>(p, band);
    }
    fill<2>(p, band);
    rows < 8 ? fill<1, 1>(p, band) : fill<8, 1>(p, band);
  }
}

}  // namespace autodiff::tuned
