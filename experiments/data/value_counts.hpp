// The distinct values of a column, to make groups of or to list in a message.
#pragma once

#include <map>

#include "data/table.hpp"

namespace io {

struct ValueCount {
  std::string spelling;
  std::size_t count = 0;
};

// By key. It stops growing past the most groups there may be.
std::map<std::string, ValueCount> value_counts(const Table& table, std::size_t column);

// "NO 54,864, >30 35,545, <30 11,357"
std::string list_values(const Table& table, std::size_t column);

}  // namespace io
