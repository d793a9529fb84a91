// Copying rows. A minibatch's rows lie all over memory, so each is asked for before it is needed.
#include <algorithm>
#include <stdexcept>

#include "autodiff/tensor.hpp"

namespace autodiff {

Tensor take_rows(const Tensor& x, const Indices& rows) {
  constexpr std::size_t rows_ahead = 6;
  constexpr std::size_t cache_line = 64 / sizeof(Real);
  if (x.dimension() == 0) throw std::invalid_argument("take_rows: a scalar has no rows");
  if (!rows.empty()) {
    const std::size_t needed = std::ranges::max(rows) + 1;
    require_shapes(needed <= x.shape(0), "take_rows", x.shape(), {needed});
  }
  Shape shape = x.shape();
  shape[0] = 1;
  const std::size_t width = element_count(shape);
  shape[0] = rows.size();

  Tensor taken = Tensor::from_shape(shape);
  if (width == 1) {
    for (std::size_t i = 0; i < rows.size(); ++i) taken.data()[i] = x.data()[rows[i]];
    return taken;
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Real* soon = x.data() + rows[std::min(i + rows_ahead, rows.size() - 1)] * width;
    for (std::size_t j = 0; j < std::min(width, 16 * cache_line); j += cache_line) {
      __builtin_prefetch(soon + j);
    }
    std::copy_n(x.data() + rows[i] * width, width, taken.data() + i * width);
  }
  return taken;
}

}  // namespace autodiff
