// From a user's table, once it is read, to tensors that are fit to train on.
#pragma once

#include "support/cli/run.hpp"
#include "tables/dataset.hpp"

namespace tables {

// Splits and encodes. Throws if the held-out rows would lack a group.
Encoded prepare(cli::Run& run, const Dataset& dataset, bool bins);

// A column that predicts the label almost perfectly is usually a copy of it.
void doubt_giveaways(cli::Run& run, const Dataset& dataset, const Encoded& encoded);

}  // namespace tables
