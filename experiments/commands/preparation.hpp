// From a user's table to tensors, with an account of what was read and what was left out.
#pragma once

#include "cli/run.hpp"
#include "data/dataset.hpp"

namespace commands {

// Splits and encodes. Throws if the held-out rows would lack a group. The rows are written to
// `rows`.
data::Encoded prepare(cli::Run& run, const data::Dataset& dataset, bool bins,
                      data::SplitRows& rows);

// The report's "columns" table.
cli::Json describe_columns(const data::Dataset& dataset, const data::Encoded& encoded);

// A column that predicts the label almost perfectly is usually a copy of it.
void warn_of_giveaways(cli::Run& run, const data::Encoded& encoded);

}  // namespace commands
