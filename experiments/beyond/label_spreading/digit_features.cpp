#include "beyond/label_spreading/digit_features.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "autodiff/kernels.hpp"
#include "methods/privacy/warp.hpp"

namespace privacy {
namespace {

constexpr int last_pixel = image_side - 1;
// A window is about two strokes wide, and they overlap so that a small shift changes little.
constexpr int directions = 12, window = 7, stride = 3;
constexpr int windows = (image_side - window) / stride + 1;
constexpr std::size_t histogram_size = std::size_t{windows} * windows * directions;

// Adds a pixel's gradient to every window that holds it, split between the two nearest directions.
void vote(int y, int x, double dy, double dx, Real* histograms) {
  const double strength = std::hypot(dx, dy);
  const double direction = (std::atan2(dy, dx) / (2 * std::numbers::pi) + 1) * directions;
  const int below = std::floor(direction);
  for (int i = 0; i < windows; ++i) {
    if (y < i * stride || y >= i * stride + window) continue;
    for (int j = 0; j < windows; ++j) {
      if (x < j * stride || x >= j * stride + window) continue;
      const int first = (i * windows + j) * directions;
      histograms[first + below % directions] += strength * (below + 1 - direction);
      histograms[first + (below + 1) % directions] += strength * (direction - below);
    }
  }
}

// Which way the edges run in each part of an image (after Dalal and Triggs, 2005).
Tensor gradient_histograms(const Tensor& pixels) {
  Tensor histograms = autodiff::zeros({pixels.shape(0), histogram_size});
  for (std::size_t n = 0; n < pixels.shape(0); ++n) {
    for (int y = 1; y < last_pixel; ++y) {
      for (int x = 1; x < last_pixel; ++x) {
        const double dy = pixels(n, 0, y + 1, x) - pixels(n, 0, y - 1, x);
        const double dx = pixels(n, 0, y, x + 1) - pixels(n, 0, y, x - 1);
        if (dx != 0 || dy != 0) vote(y, x, dy, dx, &histograms(n, 0));
      }
    }
  }
  return histograms;
}

Tensor unit_rows(const Tensor& x) {
  const Tensor lengths = xt::sqrt(autodiff::sum_to(x * x, {x.shape(0), 1})) + Real{1e-9};
  return x / autodiff::broadcast_to(lengths, x.shape());
}

Tensor described(const Tensor& pixels, Features features) {
  return unit_rows(
      features == Features::gradients
          ? Tensor(xt::sqrt(gradient_histograms(deskewed(pixels))))
          : autodiff::reshaped(pixels + Real{1}, {pixels.shape(0), image_side * image_side}));
}

}  // namespace

Tensor Embedding::operator()(const Tensor& pixels) const {
  constexpr std::size_t block = 1000;  // All the histograms at once would double the memory.
  const std::size_t images = pixels.shape(0);
  Tensor points = autodiff::zeros({images, width()});
  for (std::size_t first = 0; first < images; first += block) {
    const Indices rows = autodiff::range(first, std::min(first + block, images));
    const Tensor part = projection(described(autodiff::take_rows(pixels, rows), features));
    std::ranges::copy(unit_rows(part).storage(), &points(first, 0));
  }
  return points;
}

Embedding embedding_for_distances(const PublicImages& images, Features features) {
  constexpr std::size_t components = 50;  // The rest are mostly noise, which blurs distances.
  return {features, stats::principal_components(described(images.pixels, features), components)};
}

Embedding embedding_for_classifying(const PublicImages& images, Features features) {
  constexpr std::size_t components = 200;  // Each one more is ten more weights that get noise.
  const Tensor raw = described(images.pixels, features);
  const stats::Projection plain = stats::principal_components(raw, components);
  // A few steps learn little of a faint component. Making all equal would amplify mere noise.
  const Tensor variance = autodiff::sum_to(xt::square(plain(raw)), {components}) / raw.shape(0);
  const Tensor divisor = xt::sqrt(xt::sqrt(variance + Real{1e-9}));
  return {features, {plain.axes / divisor, plain.offset / divisor}};
}

}  // namespace privacy
