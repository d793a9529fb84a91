// `alfr fit`: from a user's table to a saved and audited model.
#pragma once

#include "support/cli/run.hpp"

namespace tables {

void fit(cli::Run& run);

}  // namespace tables
