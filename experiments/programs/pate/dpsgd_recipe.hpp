// `dpsgd`: a network on pixels, with no public data. `pate --recipe dpsgd` runs it, and `pate
// audit` attacks it.
#pragma once

#include "beyond/dpsgd/dpsgd.hpp"
#include "programs/pate/recipes.hpp"
#include "support/cli/run.hpp"

namespace pate {

constexpr std::size_t dpsgd_units = 128, dpsgd_steps_per_epoch = 30;

struct DpSgdRecipe {
  // Settles the noise, and may refuse the budget. A data set's size is taken to be public.
  DpSgdRecipe(std::size_t images, const RecipeOptions& options, const nn::Rng& rng);
  // The "mechanism" section, and a note on what its ε means.
  void describe(report::Report& report) const;

  nn::Mlp untrained;
  privacy::DpSgd settings;
  double epsilon;
};

// With a `rare_class`, all but one in twelve of that class's private images are dropped first.
void dpsgd_experiment(cli::Run& run, const std::string& dataset, const RecipeOptions& options,
                      std::optional<std::size_t> rare_class, bool baseline);

}  // namespace pate
