// The one loop that does nearly all multiplying: small matrix products, and convolutions too.
#pragma once

#include <algorithm>
#include <span>

#include "autodiff/tensor.hpp"

namespace autodiff::tuned {

// A sum in float drifts as it grows, so a longer one than this is added up in pieces.
constexpr std::size_t longest_sum = 4096;

// Writes `size` sums of that many terms each. piece(first, count, sums) writes them for some terms.
void sum_in_pieces(std::size_t terms, Real* sums, std::size_t size, auto piece) {
  if (terms <= longest_sum) return piece(0, terms, sums);
  std::vector<double> totals(size);
  for (std::size_t first = 0; first < terms; first += longest_sum) {
    piece(first, std::min(longest_sum, terms - first), sums);
    for (std::size_t i = 0; i < size; ++i) totals[i] += sums[i];
  }
  std::copy(totals.begin(), totals.end(), sums);
}

// A matrix whose rows may start anywhere in memory, and may overlap.
struct Rows {
  const Real* data;
  std::span<const std::size_t> starts;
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
