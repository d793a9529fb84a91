// Convolutions as matrix products, whose matrix of windows is never written out.
#include <algorithm>

#include "autodiff/kernels.hpp"
#include "autodiff/tuned/lanes.hpp"
#include "autodiff/tuned/product.hpp"

namespace autodiff {
namespace {

using std::size_t;
using namespace tuned;

// The rows are too short to be worth a call of memcpy each.
template <size_t N>
[[gnu::always_inline]] inline void copy_rows(const Real* from, size_t from_pitch, Real* to,
                                             size_t to_pitch, size_t rows, size_t width) {
  if constexpr (N > 1)
    if (width < N) return copy_rows<N / 2>(from, from_pitch, to, to_pitch, rows, width);
  for (size_t i = 0; i < rows; ++i, from += from_pitch, to += to_pitch) {
    for (size_t j = 0; j + N < width; j += N) store(to + j, load<N>(from + j));
    store(to + width - N, load<N>(from + width - N));
  }
}

// A matrix with a row for each weight of a filter: the pixels that it meets, one for each output.
// Each channel is copied once for each column of the filter, shifted and cut to the output's width.
// The weights in that column then find their rows in the same copy, each a little further down.
struct Windows {
  explicit Windows(const Convolution& sizes)
      : c(sizes),
        area((c.height + 2 * c.padding) * c.out_width),
        copies(c.channels * c.filter_width * area) {
    for (size_t k = 0; k < c.channels; ++k)
      for (size_t i = 0; i < c.filter_height; ++i)
        for (size_t j = 0; j < c.filter_width; ++j)
          starts.push_back((k * c.filter_width + j) * area + i * c.dilation * c.out_width);
  }

  Rows of(const Tensor& x, size_t image) {
    with_vectors([&](auto widest) {
      for (size_t j = 0; j < c.filter_width; ++j) {
        const size_t shift = j * c.dilation, first = std::max(shift, c.padding);
        const size_t last = std::min(shift + c.out_width, c.padding + c.width);
        for (size_t k = 0; k < c.channels && first < last; ++k) {
          const Real* from = x.data() + (image * c.channels + k) * c.height * c.width;
          Real* to = &copies[(k * c.filter_width + j) * area + c.padding * c.out_width];
          copy_rows<widest>(from + first - c.padding, c.width, to + first - shift, c.out_width,
                            c.height, last - first);
        }
      }
    });
    return {copies.data(), starts};
  }

  const Convolution& c;
  size_t area;
  Scratch copies;
  Indices starts;
};

}  // namespace

Tensor convolve(const Convolution& c, const Tensor& x, const Tensor& weight, const Tensor& bias) {
  const size_t plane = c.out_height * c.out_width;
  Windows windows(c);
  Tensor y = Tensor::from_shape(c.output_shape());
  for (size_t n = 0; n < c.images; ++n) {
    const Rows pixels = windows.of(x, n);
    Real* out = y.data() + n * c.filters * plane;
    // Each piece of a long filter writes its own part of the sums, and only the first adds the
    // bias.
    const auto piece = [&](size_t first, size_t count, Real* to) {
      multiply({.a = {weight.data() + first, c.filters, pixels.starts.size()},
                .b = {pixels.data, pixels.starts.subspan(first, count)},
                .columns = plane,
                .extras = {.row_bias = first == 0 ? bias.data() : nullptr},
                .z = to});
    };
    sum_in_pieces(pixels.starts.size(), out, c.filters * plane, piece);
  }
  return y;
}

}  // namespace autodiff
