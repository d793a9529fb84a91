// The one loop that does nearly all multiplying: small matrix products, and convolutions too.
#pragma once

#include "autodiff/tensor.hpp"

namespace autodiff::tuned {

// A matrix whose rows may start anywhere in memory, and may overlap.
struct Rows {
  const Real* data;
  const Indices& starts;
  std::size_t step = 1;  // From one column to the next. The right-hand factor's must be 1.
};

// 0, gap, 2 gap, …: where an ordinary matrix's rows start.
Indices evenly(std::size_t count, std::size_t gap);

// What is done to a product as it is written, unless null.
struct Extras {
  const Real *row_bias = nullptr, *column_bias = nullptr;  // One is added: a number for each.
  const Real* gate = nullptr;  // Shaped as z, or z itself. Where it is not positive, z becomes 0.
};

// z = a b, where b and z have that many columns.
void multiply(Rows a, Rows b, std::size_t columns, Extras extras, Real* z);

}  // namespace autodiff::tuned
