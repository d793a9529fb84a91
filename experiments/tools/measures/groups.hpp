// `divergence FILE`: how well can fresh classifiers tell a table's groups apart?
#pragma once

#include "tools/tables/own_table.hpp"

namespace measures {

struct GroupFlags {
  explicit GroupFlags(cli::Run& run);

  std::string path;
  tables::TableFlags table;
};

void measure_divergence(cli::Run& run, GroupFlags& given);

}  // namespace measures
