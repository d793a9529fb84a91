// From X̂ to cells that could pass for the original's. The decoder gives each column's mean for a
// row's R, and a table of means has no rare categories and no spread. So each cell is drawn, with
// the help of R and fresh noise alone, which can add nothing about S to what R holds.
#pragma once

#include "tools/tables/model.hpp"

namespace tables {

// Shifts the decoder's probabilities until they average to the shares in `x`, the training rows,
// and learns the model's `marginals`.
void calibrate_reconstruction(TableModel& model, const Tensor& x, const nn::Rng& rng);

// One row of X̂ as cells in the order of the fitted table, without the sensitive ones.
std::vector<std::string> reconstructed_row(const TableModel& model, const Real* row, nn::Rng& rng);

}  // namespace tables
