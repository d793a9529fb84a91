// Colour pictures, and the halving that makes large things look small.
#pragma once

#include <array>

#include "methods/images/gray.hpp"

namespace images {

struct Colour {
  explicit Colour(const Gray& gray) : planes{gray, gray, gray} {}
  Colour(Gray red, Gray green, Gray blue)
      : planes{std::move(red), std::move(green), std::move(blue)} {}
  Box frame() const { return planes[0].frame(); }
  Colour crop(const Box& box) const;  // Past an edge, the edge repeats.
  void paste(const Colour& part, int top, int left);
  Gray brightness() const;

  std::array<Gray, 3> planes;
};
using Scenes = std::vector<Colour>;

// Each pixel is the mean of a block of 2 × 2. An odd side is rounded up.
Gray halved(const Gray& picture);
Colour halved(const Colour& picture);
// Twice as high and wide, shading smoothly between the old pixels.
Colour doubled(const Colour& picture);
// The picture, its half, the half of that, and so on, while the longer side is 80 pixels or more.
Scenes pyramid(Colour picture);

// Anywhere in the frame, and no larger than it.
Box random_window(const Box& frame, int side, Rng& rng);

// Pictures of one size become (pictures, 3, height, width): brightness, and how far red and blue
// are from it. Red, green and blue themselves are so alike that a network is slow to see colour in
// them.
Tensor as_colour_tensor(const Scenes& scenes);

}  // namespace images
