// Section 5.2.2's patch classifier: told only which pictures hold text, it finds the patches.
#pragma once

#include "methods/images/gray.hpp"

namespace images {

constexpr int patch_side = 5;
constexpr std::size_t patch_area = std::size_t{patch_side} * patch_side;

// A patch, by its picture and its place in the grid of patches.
struct Cell {
  Box box() const { return {row * patch_side, column * patch_side, patch_side, patch_side}; }
  int row, column;
  std::size_t picture = 0;
};
using Cells = std::vector<Cell>;

// Where in x the pixels of the side × side window round each cell are. Past an edge, it repeats.
Indices window_places(const autodiff::Shape& x, const Cells& cells, int side);
// Those windows, shaped (cells, 1, side, side).
Tensor windows(const Tensor& x, const Cells& cells, int side);

struct PatchClassifier {
  explicit PatchClassifier(Rng rng) : network(nn::mlp({25, 200, 1}, rng)) {}
  // The patches of one picture, of any size, whose chance of text is above the threshold.
  Cells flag(const Tensor& picture) const;

  nn::Mlp network;
  double threshold = 0.7;  // The paper's, as are the sizes.
};

PatchClassifier train_patch_classifier(const Pictures& with_text, const Pictures& clean,
                                       std::size_t steps, const Rng& rng, const Tick& tick);

// Two sets of pictures of one size, with their flagged patches. None has a twin in the other set.
struct Unpaired {
  Unpaired(Pictures text_pictures, Pictures clean_pictures, const PatchClassifier& classifier);
  Pictures with_text, clean;
  std::vector<Cells> text_cells, clean_cells;
};

}  // namespace images
