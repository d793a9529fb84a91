// Trains several models on one split, then tests and audits each.
#pragma once

#include "cli/run.hpp"
#include "fairness/audit.hpp"
#include "fairness/training.hpp"

namespace commands {

struct Entry {
  std::string name;
  fairness::Method method;
  fairness::Settings settings;
  const fairness::Split* rows;

  std::optional<fairness::Trained> trained{};  // Left as it is if it was trained beforehand.
  fairness::Assessment test{};
  std::vector<fairness::Finding> findings{};
};

struct Contest {
  const fairness::Split* raw;  // The features that the audit compares each R with.
  std::vector<Entry> entries;
  std::vector<fairness::Finding> raw_findings{};
};

void hold(cli::Run& run, Contest& contest);

}  // namespace commands
