// Writing text on clean pictures, which gives a detector exact labels for nothing.
#pragma once

#include "beyond/text_detector/turned.hpp"

namespace images {

using Ink = std::array<int, 3>;  // Red, green and blue, from 0 to 255.
Ink random_ink(Rng& rng, bool gray);

// A line of text in its place. The stencil says how much of each pixel it covers, from 0 to 255.
struct Label {
  Box box() const { return {top, left, stencil.height, stencil.width}; }
  // Where at least half of a pixel is covered: those pixels' places in a picture of this size.
  Indices inked(const Box& frame) const;
  // The largest difference between ink and picture in any colour, which all but the faintest
  // `share` of the inked pixels reach.
  int contrast(const Colour& scene, double share) const;
  void stamp(Colour& scene) const;

  const Gray& stencil;
  int top, left;
  Ink ink;
  double opacity = 1;
};

// Training lines lean far enough for this many views, evenly spread over 180°, to cover all angles.
constexpr int trained_directions = 4;

struct Stamped {
  Colour picture;
  Gray lines;  // 255 in each line's box.
};
// A square cut from a clean picture, at a random place and angle.
Colour random_ground(const Colour& scene, int side, Rng& rng);
// That square, recoloured at random, with up to three lines written on it.
Stamped training_example(const Colour& ground, const Pictures& stencils, Rng& rng);

}  // namespace images
