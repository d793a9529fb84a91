#include "methods/images/autoencoders.hpp"

#include <algorithm>
#include <array>

namespace images {

using std::size_t;

Var PatchAutoencoder::operator()(Var patches) const { return network(nn::flatten(patches)); }

// Unpadded, so the 15 × 15 window shrinks to 13, 9, 7 and at last the patch's 5.
ConvAutoencoder::ConvAutoencoder(Rng rng)
    : network{{{1, 16, 3, rng},
               {16, 16, 3, rng, {.dilation = 2}},
               {16, 16, 3, rng},
               {16, 1, 3, rng}}} {}

// It learns a correction to the patch, so it starts near doing nothing.
Var ConvAutoencoder::operator()(Var surroundings) const {
  Cells middles;
  for (size_t i = 0; i < surroundings.shape()[0]; ++i) middles.push_back({1, 1, i});
  const Var patches = gather(surroundings, window_places(surroundings.shape(), middles, patch_side),
                             {middles.size(), patch_area});
  return patches + nn::flatten(network(surroundings));
}

// [expert]
// Flagged patches go through the network; all others are copied.
Var Painter::operator()(Tape& tape, const Tensor& x, const Cells& cells) const {
  const Indices places = window_places(x.shape(), cells, patch_side);
  Tensor copied = x;
  for (const size_t place : places) copied.flat(place) = 0;
  const Var painted = nn::in_blocks(paint, tape, windows(x, cells, window));
  return tape.constant(std::move(copied)) + scatter(painted, places, x.shape());
}
// [/expert]

Tensor Painter::operator()(const Tensor& x, const Cells& cells) const {
  constexpr size_t block = 128;
  Tensor repainted = x;
  for (size_t first = 0; first < cells.size(); first += block) {
    const Cells some(cells.begin() + first, cells.begin() + std::min(first + block, cells.size()));
    const Tensor patches = nn::evaluate(paint, windows(x, some, window));
    const Indices places = window_places(x.shape(), some, patch_side);
    // Backwards, so that where a patch hangs over the edge, the pixel inside is written last.
    for (size_t i = places.size(); i-- > 0;) repainted.flat(places[i]) = patches.flat(i);
  }
  return repainted;
}

}  // namespace images
