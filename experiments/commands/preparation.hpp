// From a user's table to tensors, with warnings of what would spoil a model.
#pragma once

#include "cli/run.hpp"
#include "data/dataset.hpp"

namespace commands {

// Splits and encodes. Throws if the held-out rows would lack a group.
io::Encoded prepare(cli::Run& run, const io::Dataset& dataset, bool bins);

// A column that predicts the label almost perfectly is usually a copy of it.
void warn_of_giveaways(cli::Run& run, const io::Encoded& encoded);

}  // namespace commands
