// Turning a column that the user names into Y or S.
#pragma once

#include "support/csv/table.hpp"

namespace tables {

using io::Table;

struct Role {
  std::string meaning() const;  // Of a match, in words.

  std::string column_flag, value_flag;  // Such as "--label" and "--positive".
  std::string column{};
  std::vector<std::string> values{};  // Each a value, or a comparison such as ">25".
};

inline bool is_comparison(const std::string& value) { return value.find_first_of("<>=") == 0; }

// One value of a role. ">30" is a comparison for a number, and plain text for anything else.
class RoleValue {
 public:
  explicit RoleValue(std::string_view text);

  bool compares() const { return !comparison_.empty(); }
  bool equals(const std::string& key) const { return key == key_; }
  bool accepts(double x) const;

 private:
  std::string key_, comparison_;
  double bound_ = 0;
};

// A cell as a RoleValue compares it, so that "TRUE" and "1" both mean yes.
std::string meaning_of(const Table& table, std::size_t row, std::size_t column);

// Which class or group each row is in.
struct GroupColumn {
  static constexpr int missing = -1;
  std::size_t count(int group) const;

  std::size_t column = 0;
  std::vector<int> of_row{};
  std::vector<std::string> names{};  // Of group 0, group 1, …
  std::vector<GroupColumn> parts{};  // If it was made by crossing or pooling: what from.
};
using BinaryColumn = GroupColumn;  // One whose groups are "no" and "yes".

// 1 where a cell matches one of the role's values, judging each cell alone and refusing nothing.
// With no values, 1 means yes or true and anything but a yes or a no is missing.
BinaryColumn match_cells(const Table& table, const Role& role);

BinaryColumn match_cells(const Table& table, const Role& role, std::size_t column);

}  // namespace tables
