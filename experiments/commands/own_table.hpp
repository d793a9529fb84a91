// The commands for a user's own table.
#pragma once

#include "cli/run.hpp"

namespace commands {

void alfr_fit(cli::Run& run);
void predict(cli::Run& run);  // For models from `alfr fit` and `pate fit` alike.
void transform(cli::Run& run);

}  // namespace commands
