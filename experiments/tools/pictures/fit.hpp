// `anonymize fit`: learns to take text off a user's own kind of pictures.
#pragma once

#include "support/cli/run.hpp"

namespace anonymize {

void fit(cli::Run& run);

}  // namespace anonymize
