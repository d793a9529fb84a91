#include "image_data/stand_ins.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>

#include "privacy/warp.hpp"

namespace io {
namespace {

using autodiff::Real;
using autodiff::Tensor;
using images::face_height;
using images::face_width;
using images::Gray;
using privacy::image_side;
using privacy::LabelledImages;
using Point = std::complex<double>;

// Each digit is one stroke through points "xy" of a 10 × 10 grid, with y running down.
constexpr std::array<std::string_view, 10> strokes{
    "50 21 14 28 59 88 95 81 50", "32 50 59",          "12 40 71 83 19 99",
    "11 50 82 44 86 78 49 18",    "50 16 96 76 72 79", "80 20 24 64 86 78 49 18",
    "70 33 16 39 79 86 54 26",    "10 90 64 49",       "50 22 54 87 59 17 54 82 50",
    "83 45 13 40 81 83 69"};

void draw(std::string_view stroke, nn::Rng& rng, Real* pixels) {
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

// A soft-edged ellipse of one shade.
struct Blot {
  double y, x, height, width, level, softness = 1.5;
};

Gray generated_face(nn::Rng& rng) {
  const double y = rng.uniform(48, 56), x = rng.uniform(36, 44), width = rng.uniform(24, 31);
  const double skin = rng.uniform(90, 205), hair = rng.uniform(15, 130),
               shirt = rng.uniform(20, 190);
  const double eye_y = y - rng.uniform(6, 10), apart = rng.uniform(10, 14),
               mouth_y = y + rng.uniform(18, 23);
  const double wall = rng.uniform(30, 200), light = rng.uniform(-0.6, 0.6),
               mouth = rng.uniform(7, 12);
  std::vector<Blot> blots{{112, x, 22, 46, shirt, 3},
                          {y - 12, x, 35, width + 5, hair, 4},
                          {y + 36, x, 14, 14, 0.75 * skin, 3},
                          {y + 2, x, 35, width, skin, 3},
                          {y + 4, x, 9, 3, 1.1 * skin, 4},
                          {y + 11, x, 2, 6, 0.65 * skin, 2},
                          {mouth_y, x, rng.uniform(1.5, 3.5), mouth, 0.5 * skin}};
  for (const double side : {x - apart, x + apart}) {
    blots.push_back({eye_y - 6, side, 1.3, 7, 0.7 * hair});
    blots.push_back({eye_y, side, 2.5, 5.5, std::min(1.2 * skin, 215.0)});
    blots.push_back({eye_y, side, 2.4, 2.4, 30});
  }
  Gray face(face_height, face_width);
  for (int row = 0; row < face_height; ++row) {
    for (int column = 0; column < face_width; ++column) {
      double level = wall + 0.2 * (row - 50);
      for (const Blot& b : blots) {
        const double down = (row - b.y) / b.height, across = (column - b.x) / b.width;
        const double inside =
            (1 - std::sqrt(down * down + across * across)) * std::min(b.height, b.width);
        level += std::clamp(0.5 + inside / b.softness, 0.0, 1.0) * (b.level - level);
      }
      face.at(row, column) =
          std::clamp(level + light * (column - x) + rng.uniform(-3, 3), 0.0, 255.0);
    }
  }
  return face;
}

}  // namespace

LabelledImages generated_digits(std::size_t count, nn::Rng rng) {
  LabelledImages images{Tensor::from_shape({count, 1, image_side, image_side}),
                        rng.sample(count, 10)};
  for (std::size_t i = 0; i < count; ++i) {
    draw(strokes.at(images.labels[i]), rng, &images.pixels(i, 0, 0, 0));
  }
  images.pixels = privacy::jittered(images.pixels, rng);
  return images;
}

images::Album generated_faces(std::size_t count, nn::Rng rng) {
  images::Album faces;
  for (std::size_t i = 0; i < count; ++i) faces.push_back(generated_face(rng));
  return faces;
}

}  // namespace io
