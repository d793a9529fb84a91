// Decides which columns are numbers, which are categories, and which are of no use to a model.
#pragma once

#include "support/encoding/encoder.hpp"

namespace tables {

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
