#include "beyond/inpainting/median.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace images {

using std::size_t;

Var MedianFilter::operator()(Var surroundings) const {
  const Tensor& x = surroundings.value();
  Tensor medians = Tensor::from_shape({x.shape(0), patch_area});
  constexpr size_t side = window - patch_side + 1, middle = side * side / 2;
  std::array<Real, side * side> around{};
  for (size_t n = 0; n < x.shape(0); ++n) {
    for (size_t p = 0; p < patch_area; ++p) {
      for (size_t k = 0; k < around.size(); ++k) {
        around[k] = x(n, 0, p / patch_side + k / side, p % patch_side + k % side);
      }
      std::ranges::nth_element(around, around.begin() + middle);
      medians(n, p) = around[middle];
    }
  }
  return tape_of(surroundings).constant(medians);
}

double distance_from_median(const Painter& painter, const Unpaired& held_out) {
  const MedianFilter median;
  double total = 0, count = 1;
  for (size_t n = 0; n < held_out.with_text.size(); ++n) {
    const Cells& cells = held_out.text_cells[n];
    const Tensor x = as_tensor({held_out.with_text[n]});
    const Tensor target = windows(Painter(median)(x, cells), cells, patch_side);
    const Tensor painted = windows(painter(x, cells), cells, patch_side);
    for (size_t i = 0; i < painted.size(); ++i) {
      ++count;
      total += std::pow(painted.flat(i) - target.flat(i), 2);
    }
  }
  return total / count;
}

}  // namespace images
