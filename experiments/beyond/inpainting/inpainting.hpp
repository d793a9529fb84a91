// Not in the paper: a network that sees the ink passes a ghost of it on, so erase first, then fill.
#pragma once

#include "methods/images/patches.hpp"

namespace images {

// The bounding box of each group of at least three touching cells. The cells' own outline would
// give a name away.
std::vector<Box> text_boxes(const Cells& cells);
Gray mask_of(const std::vector<Box>& boxes, int height, int width);  // 255 inside, 0 outside.

struct Filler {
  static const int reach;  // How far from a pixel it looks.

  explicit Filler(Rng rng);
  // Its guess at whole pictures, from what is left of them. `masks` is 1 where a pixel is erased.
  Var guess(Tape& tape, const Tensor& pictures, const Tensor& masks) const;
  // One picture, of any size, with the guess in place of its masked pixels.
  Tensor operator()(const Tensor& picture, const Gray& mask) const;
  Parameters parameters() { return network.parameters(); }

  nn::Stack<nn::Conv2d> network;
};

// Learns on clean pictures, under masks borrowed from the ones with text: still no pairs.
Filler train_filler(const Unpaired& unpaired, std::size_t steps, const Rng& rng, const Tick& tick);

// The same under boxes drawn at random, up to as tall as it can see across.
constexpr int tallest_hole = 24;
Filler train_filler(const Pictures& clean, std::size_t steps, const Rng& rng, const Tick& tick);

}  // namespace images
