// Transposing a square of numbers at a time, in registers.
#include <algorithm>
#include <utility>

#include "autodiff/kernels.hpp"
#include "autodiff/tuned/lanes.hpp"

namespace autodiff {
namespace {

using std::size_t;
using tuned::Lanes;

// a[First], b[First], a[First + 1], b[First + 1], and so on. This is one instruction.
template <size_t First, class Vector, size_t... Lane>
[[gnu::always_inline]] inline Vector interleave(Vector a, Vector b, std::index_sequence<Lane...>) {
#if __has_builtin(__builtin_shufflevector)
  return __builtin_shufflevector(a, b, First + Lane / 2 + Lane % 2 * sizeof...(Lane)...);
#else  // GCC 11.
  return Vector{(Lane % 2 == 0 ? a : b)[First + Lane / 2]...};
#endif
}

// Interleaving the top half's rows with the bottom half's, log₂ N times, transposes N rows of N.
template <size_t N>
[[gnu::always_inline]] inline void transpose_square(const Real* from, size_t from_stride, Real* to,
                                                    size_t to_stride) {
  constexpr std::make_index_sequence<N> each_lane;
  Lanes<N> rows[N], mixed[N];
#pragma GCC unroll 16
  for (size_t i = 0; i < N; ++i) rows[i] = tuned::load<N>(from + i * from_stride);
#pragma GCC unroll 4
  for (size_t done = 1; done < N; done *= 2) {
#pragma GCC unroll 8
    for (size_t i = 0; i < N / 2; ++i) {
      mixed[2 * i] = interleave<0>(rows[i], rows[i + N / 2], each_lane);
      mixed[2 * i + 1] = interleave<N / 2>(rows[i], rows[i + N / 2], each_lane);
    }
#pragma GCC unroll 16
    for (size_t i = 0; i < N; ++i) rows[i] = mixed[i];
  }
#pragma GCC unroll 16
  for (size_t i = 0; i < N; ++i) tuned::store(to + i * to_stride, rows[i]);
}

// At an edge, a square steps back to overlap the one before it.
template <size_t N>
[[gnu::always_inline]] inline void transpose_all(const Real* from, size_t rows, size_t columns,
                                                 Real* to) {
  if constexpr (N > 1) {
    if (rows < N || columns < N) return transpose_all<N / 2>(from, rows, columns, to);
  }
  for (size_t top = 0; top < rows; top += N) {
    for (size_t left = 0; left < columns; left += N) {
      const size_t i = std::min(top, rows - N), j = std::min(left, columns - N);
      transpose_square<N>(from + i * columns + j, columns, to + j * rows + i, rows);
    }
  }
}

}  // namespace

Tensor transposed_copy(const Tensor& matrix) {
  require_rank("transpose (but not swap_axes)", matrix.shape(), 2, 2);
  const size_t rows = matrix.shape(0), columns = matrix.shape(1);
  Tensor flipped = Tensor::from_shape({columns, rows});
  tuned::with_vectors([=, from = matrix.data(), to = flipped.data()](auto widest) {
    transpose_all<widest>(from, rows, columns, to);
  });
  return flipped;
}

}  // namespace autodiff
