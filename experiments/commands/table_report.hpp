// The report's account of a table: how the file was understood, and what became of each column.
#pragma once

#include "cli/run.hpp"
#include "data/dataset.hpp"

namespace commands {

// The "data" section, and the data set's notes.
void report_data(cli::Run& run, const io::Dataset& dataset, std::size_t features);

cli::Json describe_file(const io::Table& table, const fairness::Split& split);
cli::Json describe_columns(const io::Dataset& dataset, const io::Encoded& encoded);

}  // namespace commands
