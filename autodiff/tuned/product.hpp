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

// A matrix or its transpose: element (i, k) is data[i * down + k * across].
struct Strided {
  const Real* data;
  std::size_t rows, down, across = 1;
};

// A matrix whose rows may start anywhere in memory, and may overlap.
struct Rows {
  const Real* data;
  std::span<const std::size_t> starts;
};

// 0, gap, 2 gap, …: where an ordinary matrix's rows start.
Indices evenly(std::size_t count, std::size_t gap);

// What is done to a product as it is written, unless null.
struct Extras {
  const Real *row_bias = nullptr, *column_bias = nullptr;  // One is added: a number for each.
  const Real* gate = nullptr;  // Shaped as z, or z itself. Where it is not positive, z becomes 0.
};

// z = a b, where b and z have that many columns.
struct Product {
  Strided a;
  Rows b;
  std::size_t columns;
  Extras extras;
  Real* z;
};

void multiply(const Product& p);

// A guess from a's first elements. They must have no gaps between them.
bool skipping_pays(const Product& p);
// Where it pays, and b is finite, this gives the same sums as `multiply`.
void multiply_skipping_zeros(const Product& p);

}  // namespace autodiff::tuned
