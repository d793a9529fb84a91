// The values in a role's column: for messages and for the report.
#pragma once

#include "support/encoding/roles.hpp"

namespace tables {

struct ValueCount {
  std::string key, spelling;
  std::size_t count;
  int side;  // The group or class that it falls in.
};
// Commonest first. Past a few hundred values, the rest of each side are counted as one.
std::vector<ValueCount> value_counts(const Table& table, const GroupColumn& groups);

// "NO 54,864, >30 35,545, <30 11,357", on one side or on all.
std::string listed(const std::vector<ValueCount>& values, std::optional<int> side = {});

}  // namespace tables
