// Vote counts as CSV: a row for each query, a column for each class.
#pragma once

#include "autodiff/tensor.hpp"
#include "data/table.hpp"

namespace io {

using VoteRows = std::vector<autodiff::Indices>;

std::string votes_csv(const VoteRows& votes);

// Refuses counts that are negative or not whole, and rows whose totals differ.
VoteRows votes_in(const Table& table);

}  // namespace io
