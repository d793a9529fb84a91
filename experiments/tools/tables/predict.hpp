// `predict` and `transform`: a stored model, run over a table of any length in constant memory,
// unless it is shuffled.
#pragma once

#include "support/cli/run.hpp"

namespace tables {

void predict(cli::Run& run);  // For models from `alfr fit` and `pate fit` alike.
void transform(cli::Run& run);

}  // namespace tables
