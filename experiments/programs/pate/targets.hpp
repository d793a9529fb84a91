// What `pate audit` attacks: each recipe trained among canaries, as its attacker sees it.
#pragma once

#include <cmath>

#include "beyond/membership/membership.hpp"
#include "programs/pate/recipes.hpp"
#include "support/cli/run.hpp"

namespace pate {

struct Target {
  std::string name;
  double accuracy;
  std::vector<double> suspicions;
  autodiff::Indices planted;
  double claimed_epsilon = HUGE_VAL;
};

struct AuditTask {
  cli::Run& run;
  const ImageTask& task;  // Its private images hold the canaries.
  const privacy::Canaries& canaries;
  const privacy::LabelledImages& test;
};

// A network without privacy, and then the recipe. The report must have its summary already.
std::vector<Target> train_targets(const std::string& recipe, const AuditTask& audit);

}  // namespace pate
