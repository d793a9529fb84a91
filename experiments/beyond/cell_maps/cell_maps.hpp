// Networks that give one answer for each small cell of a picture, and the shapes that those make.
#pragma once

#include "methods/images/gray.hpp"

namespace images {

constexpr int cell_side = 4;  // In pixels: two rounds of pooling.

// A 3 × 3 convolution that keeps a picture's size. Its weights start with He's variance, 2 over
// the inputs, which is six times the default: with that, the signal fades through the layers.
nn::Conv2d he_conv(std::size_t channels, std::size_t filters, std::size_t dilation, Rng& rng);

struct CellGroup {
  // The mean of its `count` highest chances. A group with fewer cells scores less.
  double score(std::size_t count) const;

  std::vector<Box> cells;
  Box bounds;                 // Measured in cells.
  std::vector<Real> chances;  // From the highest down.
};
// Each connected group of cells whose chance is above `likely`.
std::vector<CellGroup> group_cells(const Tensor& chances, Real likely);

}  // namespace images
