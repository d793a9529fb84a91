// `anonymize apply`: removes text from a user's pictures with a stored model.
#pragma once

#include "support/cli/run.hpp"

namespace anonymize {

void apply(cli::Run& run);

}  // namespace anonymize
