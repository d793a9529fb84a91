#include "tools/pictures/conversion.hpp"

namespace photos {

using images::Colour;
using images::Gray;
using std::size_t;

constexpr int levels_in_one = 257;  // 65535 / 255.

Colour as_colour(const io::Picture& picture, Paper paper) {
  const bool see_through = picture.has_alpha() && paper != Paper::none;
  const double shade = paper == Paper::white ? io::Picture::white : 0;
  Colour colour(Gray(picture.height, picture.width));
  for (size_t i = 0; i < colour.frame().area(); ++i) {
    const std::uint16_t* pixel = &picture.samples[i * picture.channels];
    const double opacity = see_through ? pixel[picture.colours()] / io::Picture::white : 1;
    for (int c = 0; c < 3; ++c) {
      const int level = int(shade + opacity * (pixel[picture.colours() == 1 ? 0 : c] - shade));
      colour.planes[c].pixels[i] = (level + levels_in_one / 2) / levels_in_one;
    }
  }
  return colour;
}

io::Picture as_picture(const Colour& colour) {
  io::Picture picture{colour.frame().height, colour.frame().width, 3};
  for (size_t i = 0; i < colour.frame().area(); ++i)
    for (const Gray& plane : colour.planes)
      picture.samples.push_back(levels_in_one * plane.pixels[i]);
  return picture;
}

void repaint(io::Picture& picture, const Colour& paint, const Gray& mask) {
  for (size_t i = 0; i < mask.pixels.size(); ++i) {
    for (int c = 0; mask.pixels[i] != 0 && c < picture.colours(); ++c) {
      picture.samples[i * picture.channels + c] = levels_in_one * paint.planes[c].pixels[i];
    }
  }
  picture.make_opaque(mask.pixels);
}

}  // namespace photos
