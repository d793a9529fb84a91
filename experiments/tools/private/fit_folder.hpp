// The folder of `pate fit` is made to be published whole, so it is shared with nothing.
#pragma once

#include "support/cli/run.hpp"

namespace pate {

// For `pate fit`, before it claims the folder. What the other commands left there will be moved
// aside, but a user's own files are never moved. Returns whether any stay, by --force.
bool check_fit_folder(cli::Run& run);

// For the other commands, whose reports hold secrets.
void claim_output_beside_fit(cli::Run& run, const std::string& suffix);

}  // namespace pate
