// Rows that were pasted in again. They would be tested on after being trained on.
#pragma once

#include "autodiff/tensor.hpp"
#include "support/cli/doubts.hpp"
#include "support/csv/table.hpp"

namespace tables {

// For each row, the first that equals it in these columns, leaving aside any that names the
// pasted parts. Empty unless such rows are many, and
// are surely copies rather than different people who are alike.
autodiff::Indices originals(const io::Table& table, const autodiff::Indices& columns);

// Doubts a table whose whole rows repeat in a way that chance does not explain.
void doubt_copies(cli::Doubts& doubts, const io::Table& table);

}  // namespace tables
