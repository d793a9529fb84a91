// What could give the group away in a release: R itself, the order of the rows, or a kept column.
#pragma once

#include "support/encoding/dataset.hpp"

namespace tables {

// The audit that came closest to reading the group from R.
struct AuditResult {
  double auc = NAN;
  bool leaks = false;        // Whether the group is known not to be hidden.
  bool enough_rows = false;  // Whether a leak would have been found.
};

struct SensitiveColumn {
  std::string name;  // Empty if the model does not say.
  std::size_t position;
  std::vector<std::string> matches{};  // As given to --group.
};

// What a fit found in its own table. The model stores it for `transform`.
struct Disclosure {
  std::vector<SensitiveColumn> sensitive;
  bool order_tells = false;
  std::vector<std::string> judged_columns{}, telling_columns{};
  AuditResult audit{};
};
// All but the audit.
Disclosure disclosure_of(const Dataset& dataset, const std::vector<Role>& sensitive);

// How well a row's group is guessed from those of the rows before it, as an AUC. Empty unless that
// is clearly better than chance. `groups` may hold GroupColumn::missing.
std::optional<double> order_auc(std::vector<int> groups);
// The same for the rows as a column's cells sort them, with equal cells in a random order.
std::optional<double> column_auc(const std::vector<std::string>& cells,
                                 const std::vector<int>& groups);

}  // namespace tables
