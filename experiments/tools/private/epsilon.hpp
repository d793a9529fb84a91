// `pate epsilon`: the accountant, for anyone's votes.
#pragma once

#include "support/cli/run.hpp"

namespace pate {

void epsilon_of_votes(cli::Run& run);

}  // namespace pate
