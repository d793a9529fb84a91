// Not in the paper: a network that finds text, taught on lines that we write ourselves.
#pragma once

#include "beyond/text_detector/colour.hpp"

namespace images {

constexpr int cell_side = 4;  // It gives one answer for each cell of 4 × 4 pixels.

// A 3 × 3 convolution that keeps a picture's size. Its weights start with He's variance, 2 over
// the inputs, which is six times the default: with that, the signal fades through the layers.
nn::Conv2d he_conv(std::size_t channels, std::size_t filters, std::size_t dilation, Rng& rng);

struct TextDetector {
  explicit TextDetector(Rng rng);
  // From (pictures, 3, height, width) to a logit for each cell.
  Var operator()(Var pictures) const;
  Parameters parameters();

  nn::Conv2d strokes, letters;
  nn::Stack<nn::Conv2d> words;
};

// Detectors that learned apart are fooled by different scenery, so their mean is fooled less.
using Ensemble = std::vector<TextDetector>;
Tensor mean_chances(const Ensemble& detectors, const Tensor& pictures);

// The share of each cell that is masked, as (pictures, 1, rows, columns).
Tensor cell_targets(const Pictures& lines);

// One step on one minibatch. Returns each cell's chance minus its target.
Tensor learn(TextDetector& detector, optim::Adam& adam, Tensor pictures, const Tensor& targets);

// `clean` holds pictures without text, or pieces of them, and `stencils` are lines of text.
TextDetector train_text_detector(const Scenes& clean, const Pictures& stencils, std::size_t steps,
                                 const Rng& rng, const Tick& tick);

}  // namespace images
