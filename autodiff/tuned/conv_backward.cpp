// The gradients of a convolution. After ReLU, pooling and dropout most of g is zero, so these
// visit only its other elements. Images are copied channels-last, which makes a window a few
// unbroken stretches of memory.
#include <algorithm>
#include <cstdint>

#include "autodiff/kernels.hpp"
#include "autodiff/tuned/lanes.hpp"
#include "autodiff/tuned/product.hpp"

namespace autodiff {
namespace {

using std::size_t;
using namespace tuned;

constexpr size_t lanes = lanes_in<32>;  // A window's rows are too short for wider vectors.
constexpr size_t group = 6;             // Vectors of a window held in registers at once.

// A padded channels-last image, and the vectors that cover one window of it.
struct Layout {
  explicit Layout(const Convolution& c)
      : pitch((c.width + 2 * c.padding) * c.channels),
        size((c.height + 2 * c.padding) * pitch + lanes),
        slots(c.channels * c.filter_height * c.filter_width) {
    for (size_t i = 0; i < c.filter_height; ++i)
      for (size_t j = 0; j < c.filter_width; ++j)
        for (size_t k = 0; k < c.channels; ++k) {
          const size_t offset = c.dilation * (i * pitch + j * c.channels) + k;
          if (starts.empty() || offset >= starts.back() + lanes) starts.push_back(offset);
          slots[(k * c.filter_height + i) * c.filter_width + j] =
              (starts.size() - 1) * lanes + offset - starts.back();
        }
    while (starts.size() % group != 0) starts.push_back(starts.back());
    for (size_t y = 0; y < c.out_height; ++y)
      for (size_t x = 0; x < c.out_width; ++x) corners.push_back(y * pitch + x * c.channels);
  }
  size_t filter_size() const { return starts.size() * lanes; }

  size_t pitch, size;
  Indices starts;   // Of each vector, from the window's corner.
  Indices slots;    // Which lane of those vectors holds each weight of a filter.
  Indices corners;  // Of each output's window.
};

// Calls visit(place in an ordinary image, place in the layout) for each pixel.
template <class Visit>
void for_each_pixel(const Convolution& c, const Layout& layout, Visit visit) {
  for (size_t i = 0; i < c.height; ++i)
    for (size_t k = 0; k < c.channels; ++k) {
      const size_t ordinary = (k * c.height + i) * c.width;
      const size_t laid = (i + c.padding) * layout.pitch + c.padding * c.channels + k;
      for (size_t j = 0; j < c.width; ++j) visit(ordinary + j, laid + j * c.channels);
    }
}

// [nonzeros]
// Lists without branching: the pattern of zeros is too random for the processor to predict.
size_t list_nonzeros(const Real* g, size_t count, std::uint32_t* places) {
  size_t found = 0;
#pragma GCC unroll 4
  for (size_t i = 0; i < count; ++i) {
    places[found] = i;
    found += !(std::abs(g[i]) <= 0);  // As g[i] != 0, in fewer instructions.
  }
  return found;
}
// [/nonzeros]

// Where a convolution keeps the image's size, its gradient is another such, with the filters
// turned.
Tensor by_turned_filters(const Convolution& c, const Tensor& g, const Tensor& weight) {
  const size_t taps = c.filter_height * c.filter_width;
  Tensor turned = Tensor::from_shape({c.channels, c.filters, c.filter_height, c.filter_width});
  for (size_t f = 0; f < c.filters; ++f)
    for (size_t k = 0; k < c.channels; ++k)
      std::reverse_copy(&weight(f, k, 0, 0), &weight(f, k, 0, 0) + taps, &turned(k, f, 0, 0));
  const Convolution back(g.shape(), turned.shape(), c.padding, c.dilation);
  return convolve(back, g, turned, zeros({c.channels}));
}

// Adds each listed output's window, times its gradient, to one filter's gradient.
[[gnu::always_inline]] inline void add_windows(const Layout& layout, const Real* image,
                                               const Real* gf, const std::uint32_t* places,
                                               size_t found, Real* filter) {
  for (size_t first = 0; first < layout.starts.size(); first += group) {
    const size_t* starts = &layout.starts[first];
    // [sparse-weight]
    Lanes<lanes> sums[group] = {};
    for (size_t i = 0; i < found; ++i) {
      const Real* window = &image[layout.corners[places[i]]];
      for (size_t v = 0; v < group; ++v) sums[v] += gf[places[i]] * load<lanes>(window + starts[v]);
    }
    // [/sparse-weight]
    Real* to = filter + first * lanes;
    for (size_t v = 0; v < group; ++v) store(to + v * lanes, load<lanes>(to + v * lanes) + sums[v]);
  }
}

}  // namespace

Tensor convolve_to_weight(const Convolution& c, const Tensor& g, const Tensor& x) {
  const Layout layout(c);
  const size_t plane = layout.corners.size();
  Scratch image(layout.size);
  Scratch laid_out(c.filters * layout.filter_size());
  std::vector<std::uint32_t> places(plane);

  const auto of_images = [&](size_t first, size_t count, Real* filters) {
    std::fill_n(filters, laid_out.size(), 0);
    with_vectors([&](auto) {
      for (size_t n = first; n < first + count; ++n) {
        const Real* pixels = x.data() + n * c.channels * c.height * c.width;
        for_each_pixel(c, layout, [&](size_t from, size_t to) { image[to] = pixels[from]; });
        for (size_t f = 0; f < c.filters; ++f) {
          const Real* gf = g.data() + (n * c.filters + f) * plane;
          const size_t found = list_nonzeros(gf, plane, places.data());
          for (size_t done = 0; done < found; done += longest_sum) {
            add_windows(layout, image.data(), gf, &places[done],
                        std::min(longest_sum, found - done), filters + f * layout.filter_size());
          }
        }
      }
    });
  };
  sum_in_pieces(c.images, laid_out.data(), laid_out.size(), of_images);

  Tensor dw = Tensor::from_shape(c.weight_shape());
  Real* out = dw.data();
  for (size_t f = 0; f < c.filters; ++f)
    for (const size_t slot : layout.slots) *out++ = laid_out[f * layout.filter_size() + slot];
  return dw;
}

Tensor convolve_to_input(const Convolution& c, const Tensor& g, const Tensor& weight) {
  if (c.out_height == c.height && c.out_width == c.width) return by_turned_filters(c, g, weight);
  const Layout layout(c);
  const size_t plane = layout.corners.size();
  Scratch laid_out(c.filters * layout.filter_size());
  const Real* next = weight.data();
  for (size_t f = 0; f < c.filters; ++f)
    for (const size_t slot : layout.slots) laid_out[f * layout.filter_size() + slot] = *next++;

  Tensor dx = Tensor::from_shape(c.input_shape());
  Scratch image(layout.size);
  std::vector<std::uint32_t> places(plane);
  const size_t vectors = layout.slots.back() / lanes + 1;
  for (size_t n = 0; n < c.images; ++n) {
    const auto of_filters = [&](size_t first, size_t count, Real* sums) {
      std::fill_n(sums, image.size(), 0);
      with_vectors([&](auto) {
        for (size_t f = first; f < first + count; ++f) {
          const Real* gf = g.data() + (n * c.filters + f) * plane;
          const Real* filter = &laid_out[f * layout.filter_size()];
          const size_t* starts = layout.starts.data();
          const size_t found = list_nonzeros(gf, plane, places.data());
          for (size_t i = 0; i < found; ++i) {
            Real* window = sums + layout.corners[places[i]];
            const Real share = gf[places[i]];
#pragma GCC unroll 6
            for (size_t v = 0; v < vectors; ++v) {
              Real* to = window + starts[v];
              store(to, load<lanes>(to) + share * load<lanes>(filter + v * lanes));
            }
          }
        }
      });
    };
    sum_in_pieces(c.filters, image.data(), image.size(), of_filters);
    Real* pixels = dx.data() + n * c.channels * c.height * c.width;
    for_each_pixel(c, layout, [&](size_t to, size_t from) { pixels[to] = image[from]; });
  }
  return dx;
}

}  // namespace autodiff
