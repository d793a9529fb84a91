// Vote counts as CSV: a row for each query, a column for each class.
#pragma once

#include <span>

#include "support/cli/run.hpp"
#include "support/csv/table.hpp"

namespace pate {

using VoteRows = std::vector<autodiff::Indices>;

std::string votes_csv(const VoteRows& votes);
// Writes the votes of the `asked` rows, for their owner alone.
void save_votes(cli::Run& run, const VoteRows& votes, std::span<const std::size_t> asked);

// Refuses counts that are negative or not whole, and rows whose totals differ.
VoteRows votes_in(const io::Table& table);

}  // namespace pate
