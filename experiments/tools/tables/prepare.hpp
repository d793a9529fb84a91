// From a user's table, once it is read, to tensors that are fit to train on.
#pragma once

#include "support/cli/run.hpp"
#include "support/encoding/dataset.hpp"

namespace tables {

// Splits and encodes. Throws if the held-out rows would lack a group.
Encoded prepare(cli::Run& run, const Dataset& dataset, bool bins);

// The same rows again, with the sensitive columns among the features.
Encoded with_groups(const Dataset& dataset, const std::vector<Role>& sensitive,
                    const Encoded& blind);

// A column that predicts the label almost perfectly is usually a copy of it.
void doubt_giveaways(cli::Run& run, const Dataset& dataset, const Encoded& encoded);

}  // namespace tables
