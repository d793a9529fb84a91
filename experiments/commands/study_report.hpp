// The stored form of a search's runs, and the tables and Figures 1 to 3 made from them.
#pragma once

#include "cli/run.hpp"
#include "fairness/search.hpp"

namespace commands {

cli::Json to_record(const fairness::Run& run, const fairness::Settings& settings);
fairness::Run from_record(const cli::Json& record, const std::string& name);

struct NamedSearch {
  std::string name;
  fairness::Search runs;
};
// The first search is ALFR's; it is compared with each of the others.
void report_study(cli::Run& run, const std::vector<NamedSearch>& searches,
                  const std::string& dataset);

}  // namespace commands
