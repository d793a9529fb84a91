// Not in the paper: a network that finds text, taught on lines that we write ourselves.
#pragma once

#include "methods/images/colour.hpp"

namespace images {

constexpr int cell_side = 4;  // It gives one answer for each cell of 4 × 4 pixels.

// A 3 × 3 convolution that keeps a picture's size. Its weights start with He's variance, 2 over
// the inputs, which is six times the default: with that, the signal fades through the layers.
nn::Conv2d he_conv(std::size_t channels, std::size_t filters, std::size_t dilation, Rng& rng);

struct TextDetector {
  explicit TextDetector(Rng rng);
  // From (pictures, 3, height, width) to a logit for each cell.
  Var operator()(Var pictures) const;
  // The chance that each cell lies in a line of text, as (rows, columns), for a picture of any
  // size.
  Tensor chances(const Colour& picture) const;
  Parameters parameters();

  nn::Conv2d strokes, letters;
  nn::Stack<nn::Conv2d> words;
};

// The share of each cell that lies in a box, as (pictures, 1, rows, columns), for square pictures.
// A low box is first grown to 14 or 15 pixels.
Tensor cell_targets(const std::vector<std::vector<Box>>& boxes, int side);

// One step on one minibatch.
void learn(TextDetector& detector, optim::Adam& adam, Tensor pictures, const Tensor& targets);

// `clean` holds pictures without text, or pieces of them, and `stencils` are lines of text.
TextDetector train_text_detector(const Scenes& clean, const Pictures& stencils, std::size_t steps,
                                 const Rng& rng, const Tick& tick);

}  // namespace images
