// Decides which columns are numbers, which are categories, and which are of no use to a model.
#pragma once

#include "autodiff/tensor.hpp"
#include "support/csv/table.hpp"

namespace tables {

using autodiff::Indices;
using io::Table;

struct UsableColumn {
  std::size_t column;
  bool numeric;
  std::string unit{};    // What follows every number, such as " kg".
  std::string remark{};  // A hint that it might be better read another way.
};

struct ColumnChoices {
  Indices ignored{}, categorical{}, numeric{};
  // In a few invented rows, values that never repeat are no sign of an identifier.
  bool sketch = false;
  io::OnDoubt on_doubt = io::stop_at;
};

// Each column that is left out adds a line to `warnings`.
std::vector<UsableColumn> usable_columns(const Table& table, const ColumnChoices& choices,
                                         std::vector<std::string>& warnings);

}  // namespace tables
