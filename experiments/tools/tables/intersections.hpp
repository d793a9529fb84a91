// Groups that are made from others: by crossing several columns, and by pooling the smallest.
#pragma once

#include "support/encoding/roles.hpp"

namespace tables {

std::vector<GroupColumn> parts_of(const GroupColumn& groups);  // Itself, if it has none.
// Each group's one value in the table, or its name if it has several.
std::vector<std::string> titles_of(const Table& table, const GroupColumn& groups);

// A group for each combination that some row has. One column is left as it is.
GroupColumn crossed(const Table& table, const std::vector<GroupColumn>& columns);

// Joins the groups of under `least_rows`, and with them the next smallest if they are still too
// few. Two groups are always left. `joined` gets the names of those that were joined.
GroupColumn pooled(const GroupColumn& groups, std::size_t least_rows,
                   std::vector<std::string>& joined);

}  // namespace tables
