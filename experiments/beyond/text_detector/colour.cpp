#include "beyond/text_detector/colour.hpp"

#include <algorithm>
#include <stdexcept>

namespace images {

Colour Colour::crop(const Box& box) const {
  return {planes[0].crop(box), planes[1].crop(box), planes[2].crop(box)};
}

void Colour::paste(const Colour& part, int top, int left) {
  for (std::size_t c = 0; c < 3; ++c) planes[c].paste(part.planes[c], top, left);
}

// A thousand times the brightness, by the weights of ITU-R BT.601.
static int luma(int red, int green, int blue) { return 299 * red + 587 * green + 114 * blue; }

Gray Colour::brightness() const {
  Gray gray = planes[0];
  for (std::size_t i = 0; i < gray.pixels.size(); ++i) {
    gray.pixels[i] =
        (luma(planes[0].pixels[i], planes[1].pixels[i], planes[2].pixels[i]) + 500) / 1000;
  }
  return gray;
}

Gray halved(const Gray& picture) {
  Gray half((picture.height + 1) / 2, (picture.width + 1) / 2);
  for (int y = 0; y < half.height; ++y) {
    const int top = 2 * y, bottom = std::min(top + 1, picture.height - 1);
    for (int x = 0; x < half.width; ++x) {
      const int left = 2 * x, right = std::min(left + 1, picture.width - 1);
      const int total = picture.at(top, left) + picture.at(top, right) + picture.at(bottom, left) +
                        picture.at(bottom, right);
      half.at(y, x) = (total + 2) / 4;
    }
  }
  return half;
}

Colour halved(const Colour& picture) {
  return {halved(picture.planes[0]), halved(picture.planes[1]), halved(picture.planes[2])};
}

static Gray doubled(const Gray& picture) {
  const Gray wide = picture.crop(picture.frame().grown(1, 1));
  Gray large(2 * picture.height, 2 * picture.width);
  for (int y = 0; y < large.height; ++y) {
    const int row = y / 2 + 1, next_row = y % 2 == 0 ? row - 1 : row + 1;
    for (int x = 0; x < large.width; ++x) {
      const int column = x / 2 + 1, next_column = x % 2 == 0 ? column - 1 : column + 1;
      const int total = 9 * wide.at(row, column) + 3 * wide.at(next_row, column) +
                        3 * wide.at(row, next_column) + wide.at(next_row, next_column);
      large.at(y, x) = (total + 8) / 16;
    }
  }
  return large;
}

Colour doubled(const Colour& picture) {
  return {doubled(picture.planes[0]), doubled(picture.planes[1]), doubled(picture.planes[2])};
}

Scenes pyramid(Colour picture) {
  constexpr int least_side = 80;  // In a smaller view, a few large letters would not fit.
  Scenes views;
  views.push_back(std::move(picture));
  while (std::max(views.back().frame().height, views.back().frame().width) >= 2 * least_side) {
    views.push_back(halved(views.back()));
  }
  return views;
}

Box random_window(const Box& frame, int side, Rng& rng) {
  const int height = std::min(side, frame.height), width = std::min(side, frame.width);
  const int top = rng.below(frame.height - height + 1);
  return {top, int(rng.below(frame.width - width + 1)), height, width};
}

Tensor as_colour_tensor(const Scenes& scenes) {
  const Box frame = scenes.at(0).frame();
  const std::size_t area = frame.area();
  Tensor x =
      Tensor::from_shape({scenes.size(), 3, std::size_t(frame.height), std::size_t(frame.width)});
  for (std::size_t n = 0; n < scenes.size(); ++n) {
    const auto& [red, green, blue] = scenes[n].planes;
    if (red.height != frame.height || red.width != frame.width) {
      throw std::invalid_argument("as_colour_tensor: the pictures differ in size");
    }
    Real* out = x.data() + 3 * n * area;
    for (std::size_t i = 0; i < area; ++i) {
      const Real bright = luma(red.pixels[i], green.pixels[i], blue.pixels[i]) / Real{1000};
      out[i] = bright / Real{127.5} - 1;
      out[area + i] = (red.pixels[i] - bright) / 64;
      out[2 * area + i] = (blue.pixels[i] - bright) / 64;
    }
  }
  return x;
}

}  // namespace images
