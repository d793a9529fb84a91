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

// What is added to a product, unless null: a number for each of its rows, or for each column.
struct Bias {
  const Real *of_row = nullptr, *of_column = nullptr;
};

// z = a b + bias, where b and z have that many columns.
void multiply(Rows a, Rows b, std::size_t columns, Bias bias, Real* z);

}  // namespace autodiff::tuned
