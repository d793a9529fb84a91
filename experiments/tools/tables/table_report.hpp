// The report's account of a table: how the file was understood, and what became of each column.
#pragma once

#include "support/cli/run.hpp"
#include "support/encoding/dataset.hpp"

namespace tables {

cli::Json describe_file(const Table& table, const fairness::Split& split);
cli::Json describe_columns(const Dataset& dataset, const Encoded& encoded);

}  // namespace tables
