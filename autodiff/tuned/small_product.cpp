#include "autodiff/tuned/small_product.hpp"

#include <cblas.h>

#include <algorithm>
#include <string_view>

#include "autodiff/tuned/lanes.hpp"

namespace autodiff::tuned {
namespace {

using std::size_t;

constexpr size_t tallest_tile = 8;

struct Product {
  const Real* a;
  size_t a_down, a_across;  // The distance in memory to the next row of a, and to the next column.
  const Real* b;
  const Real* row;
  Real* z;
  size_t rows, columns, depth;
};

// Fills `Vectors` vectors' worth of columns from `left`. At an edge, a tile or a vector steps back
// to overlap the one before it, so there are no partial ones.
template <size_t Rows, size_t Vectors>
void fill_panel(const Product& p, size_t left) {
  size_t starts[Vectors];
  for (size_t v = 0; v < Vectors; ++v) starts[v] = std::min(left + v * lanes, p.columns - lanes);
  for (size_t next = 0; next < p.rows; next += Rows) {
    const size_t top = std::min(next, p.rows - Rows);
    Lanes sums[Rows][Vectors];
    for (size_t r = 0; r < Rows; ++r)
      for (size_t v = 0; v < Vectors; ++v) sums[r][v] = p.row ? load(p.row + starts[v]) : Lanes{};

    const Real* a = p.a + top * p.a_down;
    const Real* b = p.b;
#pragma GCC unroll 2
    for (size_t k = 0; k < p.depth; ++k, a += p.a_across, b += p.columns) {
      Lanes factors[Vectors];
      for (size_t v = 0; v < Vectors; ++v) factors[v] = load(b + starts[v]);
      for (size_t r = 0; r < Rows; ++r)
        for (size_t v = 0; v < Vectors; ++v) sums[r][v] += a[r * p.a_down] * factors[v];
    }

    Real* z = p.z + top * p.columns;
    const size_t columns = p.columns;
#pragma GCC unroll 8
    for (size_t r = 0; r < Rows; ++r)
#pragma GCC unroll 8
      for (size_t v = 0; v < Vectors; ++v) store(z + r * columns + starts[v], sums[r][v]);
  }
}

// Twelve running sums keep the processor's multipliers busy; a lone vector manages only eight.
void fill_panels(const Product& p, size_t columns) {
  for (size_t left = 0; left < columns;) {
    const size_t vectors = (columns - left + lanes - 1) / lanes;
    const size_t taken = vectors == 4 ? 2 : std::min<size_t>(vectors, 3);
    (taken == 3   ? fill_panel<4, 3>
     : taken == 2 ? fill_panel<6, 2>
                  : fill_panel<tallest_tile, 1>)(p, left);
    left += taken * lanes;
  }
}

// A portable build has narrower vectors than OpenBLAS finds at run time, and OpenBLAS's AVX-512
// kernels have a path of their own for small matrices.
bool faster_than_openblas() {
#if defined(__AVX2__) && defined(__FMA__)
  const std::string_view core = openblas_get_corename();
  return core != "SkylakeX" && core != "Cooperlake" && core != "SapphireRapids";
#else
  return false;
#endif
}

}  // namespace

bool suits_small_product(Factor a, Factor b) {
  static const bool worthwhile = faster_than_openblas();
  return worthwhile && a.rows() >= tallest_tile && a.columns() > 0 && b.columns() >= lanes &&
         b.matrix.size() <= 300'000 && (!b.flipped || a.rows() >= 64);
}

void small_product(Factor a, Factor b, const Real* row, size_t filled, Real* z) {
  const Tensor upright = b.flipped ? transposed_copy(b.matrix) : Tensor();
  const size_t stride = a.matrix.shape(1);
  const Product p{a.matrix.data(),
                  a.flipped ? 1 : stride,
                  a.flipped ? stride : 1,
                  b.flipped ? upright.data() : b.matrix.data(),
                  row,
                  z,
                  a.rows(),
                  b.columns(),
                  a.columns()};
  // A wide result is written a band of rows at a time, since memory streams in only that order.
  const size_t band = p.columns > 512 && !a.flipped ? tallest_tile : p.rows;
  for (size_t top = 0; top < p.rows; top += band) {
    Product part = p;
    part.rows = band;
    part.a += std::min(top, p.rows - band) * p.a_down;
    part.z += std::min(top, p.rows - band) * p.columns;
    fill_panels(part, filled);
  }
}

}  // namespace autodiff::tuned
