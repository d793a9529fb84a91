// Whose each row is. The guarantee covers all of one person's rows together.
#pragma once

#include "nn/random.hpp"

namespace privacy {

using nn::Indices;
using nn::Rng;

constexpr std::size_t no_label = SIZE_MAX;  // Such a row counts for nothing.
constexpr std::size_t nobody = SIZE_MAX;    // The person of a row that names none. It has no label.

struct People {
  // One person's number must not depend on anyone else's rows. The numbers need not be small.
  Indices of_row;
  // The methods' settings follow from it, so it must be public, or else a noisy count.
  std::size_t count;
};

People one_row_each(std::size_t rows);

std::size_t count_people(const Indices& person_of_row);
// That count by the Laplace mechanism, and at least 1.
std::size_t noisy_count(const Indices& person_of_row, double epsilon, Rng noise);

// Weights that add up to 1 over each person's labelled rows, and are 0 on the others.
std::vector<double> row_weights(const Indices& person_of_row, const Indices& labels);

}  // namespace privacy
