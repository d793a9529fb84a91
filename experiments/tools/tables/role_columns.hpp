// The columns that a user names as Y or S, with a message for each way of getting them wrong.
#pragma once

#include "support/encoding/roles.hpp"

namespace tables {

// match_cells, but a value that matches nothing, or a column that needs one, is an error.
BinaryColumn binary_column(const Table& table, const Role& role);
void require_both(const Table& table, const Role& role, const GroupColumn& groups);

// `groups`, but missing wherever `other` is.
GroupColumn where_known(const GroupColumn& other, GroupColumn groups);

// binary_column if the role has values; otherwise one group for each value in the column.
GroupColumn group_column(const Table& table, const Role& role);

// binary_column, but with no values of their own the decisions may be coded as the label `y` is.
BinaryColumn decision_column(const Table& table, Role decision, const Role& label,
                             const BinaryColumn& y);

}  // namespace tables
