// A small part of a product, whose sums stay in registers from their start until they are written.
#pragma once

#include "autodiff/tuned/lanes.hpp"
#include "autodiff/tuned/product.hpp"

namespace autodiff::tuned {

// Where R rows of V vectors lie. At the right edge the last vector steps back to overlap the one
// before it, so that none is partial. The sums are not a member, or GCC would keep them in memory.
template <std::size_t N, std::size_t R, std::size_t V>
struct Tile {
  Tile(const Product& p, std::size_t first_row, std::size_t first_column)
      : top(first_row),
        left(std::min(first_column, p.columns - N)),
        edge(std::min((V - 1) * N, p.columns - N - left)) {}

  std::size_t column(std::size_t v) const { return v + 1 < V ? v * N : edge; }

  // Unrolled, since a variable cannot choose a register.
  [[gnu::always_inline]] static void for_each_vector(auto visit) {
#pragma GCC unroll 8
    for (std::size_t r = 0; r < R; ++r) {
#pragma GCC unroll 8
      for (std::size_t v = 0; v < V; ++v) visit(r, v);
    }
  }

  [[gnu::always_inline]] void start(auto& sums, const Extras& extras) const {
    if (const Real* bias = extras.column_bias) {
      for_each_vector([&](auto r, auto v) { sums[r][v] = load<N>(bias + left + column(v)); });
    } else if (extras.row_bias) {
      for_each_vector([&](auto r, auto v) { sums[r][v] = Lanes<N>{} + extras.row_bias[top + r]; });
    } else {
      for_each_vector([&](auto r, auto v) { sums[r][v] = Lanes<N>{}; });
    }
  }

  [[gnu::always_inline]] void write(auto& sums, const Product& p) const {
    const std::size_t corner = top * p.columns + left;
    if (p.extras.gate == p.z) {
      for_each_vector([&](auto r, auto v) { sums[r][v] = sums[r][v] <= 0 ? 0 : sums[r][v]; });
    } else if (p.extras.gate) {
      const Real* gate = p.extras.gate + corner;
      for_each_vector([&](auto r, auto v) {
        if (r > 0 && v == 0) gate += p.columns;
        __builtin_prefetch(gate + (V + v) * N);  // A wide layer comes from main memory.
        sums[r][v] = load<N>(gate + column(v)) <= 0 ? 0 : sums[r][v];
      });
    }
    Real* z = p.z + corner;
    for_each_vector([&](auto r, auto v) {
      if (r > 0 && v == 0) z += p.columns;
      store(z + column(v), sums[r][v]);
    });
  }

  std::size_t top, left, edge;
};

}  // namespace autodiff::tuned
