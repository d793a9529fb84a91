// From a user's table to tensors, with an account of what was read and what was left out.
#pragma once

#include "cli/run.hpp"
#include "data/dataset.hpp"

namespace commands {

// Splits and encodes. Throws if the held-out rows would lack a group. The rows are written to
// `rows`.
io::Encoded prepare(cli::Run& run, const io::Dataset& dataset, bool bins, io::SplitRows& rows);

// The report's "columns" table.
cli::Json describe_columns(const io::Dataset& dataset, const io::Encoded& encoded);

// A column that predicts the label almost perfectly is usually a copy of it.
void warn_of_giveaways(cli::Run& run, const io::Encoded& encoded);

}  // namespace commands
