// `pate --recipe strong`, `clusters` and `gradient`: each recipe on the tutorial's data, and its
// report.
#pragma once

#include "programs/pate/recipes.hpp"
#include "support/cli/run.hpp"

namespace pate {

// False if this call was one shard among several, which has no report.
bool our_experiment(cli::Run& run, const std::string& recipe, const std::string& dataset,
                    const RecipeOptions& options, bool baseline);

}  // namespace pate
