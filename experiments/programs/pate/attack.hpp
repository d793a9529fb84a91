// `pate audit`: a membership attack, on a network without privacy and on a private recipe.
#pragma once

#include "support/cli/run.hpp"

namespace pate {

void audit(cli::Run& run);

}  // namespace pate
