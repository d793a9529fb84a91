// Recognises a table of counts, in which a line stands for many people.
#pragma once

#include "support/cli/doubts.hpp"
#include "support/csv/table.hpp"

namespace tables {

// The column of counts, if the table has their shape: the other columns name each combination of
// values once, and most combinations come with more than one `outcome`.
std::optional<std::size_t> column_of_counts(const io::Table& table, std::size_t outcome);

// For a command that takes each row for one person, and has no --weight.
void doubt_table_of_counts(cli::Doubts& doubts, const io::Table& table, std::size_t outcome);

}  // namespace tables
