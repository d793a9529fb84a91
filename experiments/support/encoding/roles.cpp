#include "support/encoding/roles.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "support/io/text.hpp"

namespace tables {

using std::size_t;

std::string meaning_of(const Table& table, size_t row, size_t column) {
  return io::meaning(table.key(row, column));
}

static int yes_or_no(const std::string& meaning) {
  if (meaning == "yes") return 1;
  return meaning == "no" ? 0 : GroupColumn::missing;
}

RoleValue::RoleValue(std::string_view text) : key_(io::meaning(io::value_key(io::trimmed(text)))) {
  text = io::trimmed(text);
  const size_t operator_end = std::min(text.find_first_not_of("<>="), text.size());
  const io::Readings bound = io::read_number(io::trimmed(text.substr(operator_end)));
  if (operator_end == 0 || operator_end > 2 || !bound.any()) return;
  comparison_ = text.substr(0, operator_end);
  bound_ = bound.point.value_or(bound.comma.value_or(0));
}

bool RoleValue::accepts(double x) const {
  if (std::isnan(x)) return false;
  char relation = '=';
  if (x < bound_) relation = '<';
  if (x > bound_) relation = '>';
  return comparison_.find(relation) != std::string::npos;
}

std::string Role::meaning() const {
  return values.empty() ? "yes" : fmt::format("{}", fmt::join(values, " or "));
}

size_t GroupColumn::count(int group) const { return std::ranges::count(of_row, group); }

BinaryColumn match_cells(const Table& table, const Role& role) {
  return match_cells(table, role, find_column(table, role.column, role.column_flag));
}

BinaryColumn match_cells(const Table& table, const Role& role, size_t column) {
  GroupColumn groups{column};
  groups.names = {role.values.empty() ? "no" : "not " + role.meaning(), role.meaning()};
  const std::vector<RoleValue> values(role.values.begin(), role.values.end());
  for (size_t row = 0; row < table.rows(); ++row) {
    const std::string key = meaning_of(table, row, groups.column);
    const auto matches = [&](const RoleValue& value) {
      return value.equals(key) ||
             (value.compares() && value.accepts(table.number(row, groups.column)));
    };
    groups.of_row.push_back(key.empty() || values.empty() ? yes_or_no(key)
                                                          : std::ranges::any_of(values, matches));
  }
  return groups;
}

}  // namespace tables
