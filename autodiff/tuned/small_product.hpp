// Products of matrices that fit in the cache. OpenBLAS first copies both factors into a layout of
// its own, which pays for large matrices and costs a quarter of the time for these.
#pragma once

#include "autodiff/kernels.hpp"

namespace autodiff::tuned {

bool suits_small_product(Factor a, Factor b);

// Writes the first `filled` columns of a b into z, plus `row` in each row unless that is null.
void small_product(Factor a, Factor b, const Real* row, std::size_t filled, Real* z);

}  // namespace autodiff::tuned
