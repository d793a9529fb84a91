// Tables in which one person has several rows.
#pragma once

#include "autodiff/tensor.hpp"
#include "support/cli/doubts.hpp"
#include "support/csv/table.hpp"

namespace tables {

struct RepeatingIdentifier {
  std::size_t column;
  std::size_t people, rows;  // Its distinct values, and the rows that have any value.
};

// The first column that seems to name people, and names one of them twice. `settled` are the
// columns that the user has said are something else.
std::optional<RepeatingIdentifier> repeating_identifier(const io::Table& table,
                                                        const autodiff::Indices& settled = {});

// For a fit that was given no --person.
void doubt_repeating_identifier(cli::Doubts& doubts, const io::Table& table,
                                const autodiff::Indices& settled);

// For each row, the first row that has the same value in this column. A row with no value is its
// own first.
autodiff::Indices first_rows(const io::Table& table, std::size_t column);

}  // namespace tables
