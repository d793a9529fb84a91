// `pate epsilon` and `pate fit`.
#pragma once

#include "cli/run.hpp"

namespace commands {

void pate_epsilon(cli::Run& run);
void pate_fit(cli::Run& run);

}  // namespace commands
