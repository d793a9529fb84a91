#include "beyond/text_detector/views.hpp"

#include <algorithm>
#include <cmath>

namespace images {

using std::size_t;

// The border gives a line at the picture's very edge as many cells as any other.
View::View(const Colour& picture, double degrees, double zoom) : picture_(picture), zoom_(zoom) {
  const double border = 2 * cell_side / zoom;
  window_ = enclosing(TurnedBox::level(picture.frame()).corners(), degrees).grown(border, border);
}

TurnedBox View::in_picture(const TurnedBox& cells) const {
  TurnedBox box = cells.scaled(cell_side / zoom_);
  box.centre = window_.at(box.centre.y - window_.height / 2, box.centre.x - window_.width / 2);
  box.degrees += window_.degrees;
  return box;
}

// A tile at a time, so that a large photograph needs little memory. Tiles overlap by as far as the
// network can see, so the seams change nothing.
Tensor View::chances(const Ensemble& detectors, const std::vector<Box>& focus) const {
  constexpr int tile = 96, reach = 8;  // In cells.
  const auto cells_in = [&](double pixels) { return int(std::lround(pixels * zoom_ / cell_side)); };
  const Box all{0, 0, cells_in(window_.height), cells_in(window_.width)};
  Tensor found = autodiff::zeros({size_t(all.height), size_t(all.width)});
  for (int top = 0; top < all.height; top += tile) {
    for (int left = 0; left < all.width; left += tile) {
      const Box part = overlap({top, left, tile, tile}, all);
      const Box seen = overlap(part.grown(reach, reach), all);
      const TurnedBox window = in_picture(TurnedBox::level(seen));
      const Box bounds = window.bounds();
      const auto in_sight = [&](const Box& box) { return overlap(box, bounds).area() > 0; };
      if (std::ranges::none_of(focus, in_sight)) continue;
      const Tensor pixels = as_colour_tensor({cut_out(picture_, window, zoom_)});
      const Tensor answers = mean_chances(detectors, pixels);
      for (int y = part.top; y < part.bottom(); ++y)
        for (int x = part.left; x < part.right(); ++x)
          found(y, x) = answers(0, 0, y - seen.top, x - seen.left);
    }
  }
  return found;
}

}  // namespace images
