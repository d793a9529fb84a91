// Turning a column that the user names into Y or S.
#pragma once

#include "data/table.hpp"

namespace io {

struct Role {
  std::string meaning() const;  // Of a match, in words.

  std::string column_flag, value_flag;  // Such as "--label" and "--positive".
  std::string column{};
  std::vector<std::string> values{};  // Each a value, or a comparison such as ">25".
};

// Which class or group each row is in.
struct Marks {
  static constexpr int missing = -1;
  std::size_t count(int mark) const;

  std::size_t column = 0;
  std::vector<int> of_row{};
  std::vector<std::string> names{};  // Of mark 0, mark 1, …
};

// 1 where a cell matches one of the role's values, judging each cell alone and refusing nothing.
// With no values, 1 means yes or true and anything but a yes or a no is missing.
Marks match_cells(const Table& table, const Role& role);

// The same, but a value that matches nothing, or a column that needs one, is an error.
Marks binary_marks(const Table& table, const Role& role);
void require_both(const Table& table, const Role& role, const Marks& marks);

// binary_marks if the role has values; otherwise one group for each value in the column.
Marks group_marks(const Table& table, const Role& role);

// binary_marks, but with no values of their own the decisions may be coded as the label `y` is.
Marks decision_marks(const Table& table, Role decision, const Role& label, const Marks& y);

}  // namespace io
