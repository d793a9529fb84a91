// A product whose left factor is mostly zeros, as one-hot columns and a ReLU's outputs are.
#include <bit>
#include <cstdint>

#include "autodiff/tuned/tile.hpp"

namespace autodiff::tuned {
namespace {

using std::size_t;
using Word = std::uint64_t;
constexpr size_t word_bits = 64, half_word = 32;

// A tile is one row, so it must be this many vectors wide to have enough sums under way.
constexpr size_t vectors_across = 8;

[[gnu::always_inline]] inline Word nonzeros_in_half_word(const Real* x) {
  std::uint32_t bits = 0;
#pragma omp simd reduction(| : bits)
  for (std::uint32_t k = 0; k < half_word; ++k) bits |= std::uint32_t{x[k] != 0} << k;
  return bits;
}

// Bit k of word w * a.rows + i says whether row i has a nonzero in column 64 w + k.
[[gnu::always_inline]] inline std::vector<Word> mark_nonzeros(const Strided a, size_t depth) {
  std::vector<Word> marks((depth + word_bits - 1) / word_bits * a.rows);
  if (a.across == 1) {  // Each row lies together in memory.
    for (size_t k = 0; k < depth; k += half_word) {
      Word* words = &marks[k / word_bits * a.rows];
      const size_t back = k - std::min(k, depth - half_word);  // The last steps back to fit.
      for (size_t i = 0; i < a.rows; ++i)
        words[i] |= nonzeros_in_half_word(a.data + i * a.down + k - back) >> back << k % word_bits;
    }
  } else {  // Each column does.
    for (size_t k = 0; k < depth; ++k) {
      Word* words = &marks[k / word_bits * a.rows];
      const Real* column = a.data + k * a.across;
      for (size_t i = 0; i < a.rows; ++i) words[i] |= Word{column[i] != 0} << k % word_bits;
    }
  }
  return marks;
}

template <size_t N>
[[gnu::always_inline]] inline void fill_rows(const Product p) {
  constexpr size_t V = vectors_across;
  const std::vector<Word> marks = mark_nonzeros(p.a, p.b.starts.size());
  for (size_t left = 0; left < p.columns; left += V * N) {
    for (size_t row = 0; row < p.a.rows; ++row) {
      const Tile<N, 1, V> tile(p, row, std::min(left, p.columns - V * N));
      const Real* a = p.a.data + row * p.a.down;
      const Real* b_left = p.b.data + tile.left;
      Lanes<N> sums[1][V];
      tile.start(sums, p.extras);
      for (size_t w = row, first = 0; w < marks.size(); w += p.a.rows, first += word_bits) {
        // [sparse-row]
        for (Word bits = marks[w]; bits != 0; bits &= bits - 1) {
          const size_t k = first + std::countr_zero(bits);
          const Real* b = b_left + p.b.starts[k];
          for (size_t v = 0; v < V; ++v) sums[0][v] += a[k * p.a.across] * load<N>(b + v * N);
        }
        // [/sparse-row]
      }
      tile.write(sums, p);
    }
  }
}

}  // namespace

bool skipping_pays(const Product& p) {
  const size_t width = widest_lanes() * vectors_across, depth = p.b.starts.size();
  if (p.columns < width || depth < half_word) return false;
  const size_t sample = std::min<size_t>(p.a.rows * depth, 256);
  const auto nonzeros = std::count_if(p.a.data, p.a.data + sample, [](Real x) { return x != 0; });
  const size_t columns_done = (p.columns + width - 1) / width * width;
  const double work = 1.0 * nonzeros / sample * columns_done / p.columns;
  // Each multiply-add here needs a load of its own. The two ways were measured to tie at these.
  const double tie = widest_lanes() == lanes_in<64> ? 0.4 : 0.6;
  const bool b_is_in_first_cache = depth * p.columns * sizeof(Real) <= 32'768;
  return work < (b_is_in_first_cache ? tie : tie / 2);
}

void multiply_skipping_zeros(const Product& p) {
  with_vectors([&](auto widest) { fill_rows<widest>(p); });
}

}  // namespace autodiff::tuned
