// `pate fit`: learning from a user's tables, one private and labelled, and one that is neither.
#pragma once

#include "support/cli/run.hpp"

namespace pate {

void fit(cli::Run& run);

}  // namespace pate
