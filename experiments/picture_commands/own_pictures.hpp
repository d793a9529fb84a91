// `anonymize fit` and `anonymize apply`.
#pragma once

#include "cli/run.hpp"

namespace commands {

void anonymize_fit(cli::Run& run);
void anonymize_apply(cli::Run& run);

}  // namespace commands
