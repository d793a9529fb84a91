// `discrimination FILE`: equations 2 and 3 for anyone's decisions, with their uncertainty.
#pragma once

#include "tools/measures/weights.hpp"
#include "tools/tables/own_table.hpp"

namespace measures {

struct DecisionFlags {
  explicit DecisionFlags(cli::Run& run);

  std::string path;
  tables::Role decision{"--decision", "--decision-positive"};
  tables::TableFlags table;
  WeightFlags weight;
};

// `t` is the trade-off in delta.
void measure_decisions(cli::Run& run, DecisionFlags& given, double t);

}  // namespace measures
