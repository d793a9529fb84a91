// Not in the paper: a network that finds text, taught on lines that we write ourselves.
#pragma once

#include "beyond/cell_maps/cell_maps.hpp"
#include "beyond/text_detector/colour.hpp"

namespace images {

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
