#include "methods/privacy/warp.hpp"

#include <cmath>
#include <numbers>

namespace privacy {
namespace {

constexpr int side = image_side;
constexpr int area = side * side;
constexpr Real middle = (side - 1) / 2.0;
constexpr Real background = -1;

// Where a pixel comes from: (x, y) ↦ (xx x + xy y + x0, yx x + yy y + y0), about the middle.
struct Affine {
  double xx, xy, x0, yx, yy, y0;
};

void resample(const Real* from, const Affine& a, Real* to) {
  const auto at = [=](int y, int x) {
    return x < 0 || y < 0 || x >= side || y >= side ? background : from[y * side + x];
  };
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const Real x = middle + a.xx * (column - middle) + a.xy * (row - middle) + a.x0;
      const Real y = middle + a.yx * (column - middle) + a.yy * (row - middle) + a.y0;
      const int left = std::floor(x), top = std::floor(y);
      const Real u = x - left, v = y - top;
      *to++ = (1 - v) * ((1 - u) * at(top, left) + u * at(top, left + 1)) +
              v * ((1 - u) * at(top + 1, left) + u * at(top + 1, left + 1));
    }
  }
}

Affine upright(const Real* image) {
  // The two small numbers keep a blank image, or a flat line, from dividing by 0.
  double mass = 1e-9, x = 0, y = 0, xy = 0, yy = 0;
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const double ink = *image++ - background, dx = column - middle, dy = row - middle;
      mass += ink;
      x += ink * dx;
      y += ink * dy;
      xy += ink * dx * dy;
      yy += ink * dy * dy;
    }
  }
  x /= mass;
  y /= mass;
  const double slant = (xy / mass - x * y) / (yy / mass - y * y + 1e-3);
  return {1, slant, x, 0, 1, y};
}

}  // namespace

Tensor deskewed(const Tensor& pixels) {
  Tensor out = Tensor::from_shape(pixels.shape());
  for (std::size_t i = 0; i < pixels.size(); i += area) {
    resample(pixels.data() + i, upright(pixels.data() + i), out.data() + i);
  }
  return out;
}

Tensor jittered(const Tensor& pixels, Rng& rng) {
  Tensor out = Tensor::from_shape(pixels.shape());
  for (std::size_t i = 0; i < pixels.size(); i += area) {
    // A turn, a scale, a shear and a shift, each too small to make one digit another.
    const double angle = rng.uniform(-10, 10) * std::numbers::pi / 180;
    const double scale = rng.uniform(0.9, 1.1);
    const double c = scale * std::cos(angle), s = scale * std::sin(angle);
    const Affine move{c, rng.uniform(-0.1, 0.1) - s, rng.uniform(-2, 2), s, c, rng.uniform(-2, 2)};
    resample(pixels.data() + i, move, out.data() + i);
  }
  return out;
}

}  // namespace privacy
