#include "datasets/generated/digits.hpp"

#include <algorithm>
#include <array>
#include <complex>

#include "methods/privacy/warp.hpp"

namespace privacy {

using Point = std::complex<double>;

// Each digit is one stroke through points "xy" of a 10 × 10 grid, with y running down.
constexpr std::array<std::string_view, 10> strokes{
    "50 21 14 28 59 88 95 81 50", "32 50 59",          "12 40 71 83 19 99",
    "11 50 82 44 86 78 49 18",    "50 16 96 76 72 79", "80 20 24 64 86 78 49 18",
    "70 33 16 39 79 86 54 26",    "10 90 64 49",       "50 22 54 87 59 17 54 82 50",
    "83 45 13 40 81 83 69"};

// The grid fills the middle of the image, as MNIST's digits do, and each point wobbles by a pixel.
static void draw(std::string_view stroke, Rng& rng, Real* pixels) {
  std::vector<Point> points;
  for (std::size_t i = 0; i < stroke.size(); i += 3) {
    const double x = 7.5 + 1.35 * (stroke[i] - '0') + 0.9 * rng.normal();
    points.emplace_back(x, 4.5 + 2.0 * (stroke[i + 1] - '0') + 0.9 * rng.normal());
  }
  const double pen = rng.uniform(1.1, 2);
  for (std::size_t y = 0; y < image_side; ++y) {
    for (std::size_t x = 0; x < image_side; ++x) {
      double nearest = HUGE_VAL;
      for (std::size_t i = 1; i < points.size(); ++i) {
        const Point along = points[i] - points[i - 1], to_pixel = Point(x, y) - points[i - 1];
        const double reach = along.real() * to_pixel.real() + along.imag() * to_pixel.imag();
        const double t = std::clamp(reach / std::norm(along), 0.0, 1.0);
        nearest = std::min(nearest, std::norm(to_pixel - t * along));
      }
      *pixels++ = 2 * std::clamp(pen - std::sqrt(nearest), 0.0, 1.0) - 1;
    }
  }
}

LabelledImages generated_digits(std::size_t count, Rng rng) {
  LabelledImages images{Tensor::from_shape({count, 1, image_side, image_side}),
                        rng.sample(count, 10)};
  for (std::size_t i = 0; i < count; ++i) {
    draw(strokes.at(images.labels[i]), rng, &images.pixels(i, 0, 0, 0));
  }
  images.pixels = jittered(images.pixels, rng);
  return images;
}

}  // namespace privacy
