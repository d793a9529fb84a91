#include "datasets/generated/faces.hpp"

#include <algorithm>
#include <cmath>

namespace images {
namespace {

// A soft-edged ellipse of one shade.
struct Blot {
  double y, x, height, width, level, softness = 1.5;
};

// Sizes are in pixels and shades from 0 to 255, all set by eye to look like a cropped portrait.
Gray generated_face(Rng& rng, double attribute) {
  const double y = rng.uniform(48, 56), x = rng.uniform(36, 44);
  const double width = rng.uniform(24, 31) + 4 * attribute;
  const double skin = rng.uniform(90, 205), hair = rng.uniform(15, 130),
               shirt = rng.uniform(20, 190);
  const double eye_y = y - rng.uniform(6, 10), apart = rng.uniform(10, 14) + 2.5 * attribute,
               mouth_y = y + rng.uniform(18, 23) - 3 * attribute;
  const double wall = rng.uniform(30, 200), light = rng.uniform(-0.6, 0.6),
               mouth = rng.uniform(7, 12) + 3 * attribute;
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

Pictures generated_faces(std::size_t count, Rng rng, double attribute) {
  Pictures faces;
  for (std::size_t i = 0; i < count; ++i) faces.push_back(generated_face(rng, attribute));
  return faces;
}

}  // namespace images
