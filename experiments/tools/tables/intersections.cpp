#include "tools/tables/intersections.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "support/io/errors.hpp"
#include "support/io/limits.hpp"
#include "tools/tables/role_values.hpp"

namespace tables {

using std::size_t;

std::vector<GroupColumn> parts_of(const GroupColumn& groups) {
  return groups.parts.empty() ? std::vector{groups} : groups.parts;
}

std::vector<std::string> titles_of(const Table& table, const GroupColumn& groups) {
  const std::vector<ValueCount> values = value_counts(table, groups);
  std::vector<std::string> titles = groups.names;
  for (const ValueCount& value : values) {
    if (value.side == GroupColumn::missing ||
        std::ranges::count(values, value.side, &ValueCount::side) > 1)
      continue;
    titles[value.side] = value.spelling;
  }
  return titles;
}

GroupColumn crossed(const Table& table, const std::vector<GroupColumn>& columns) {
  if (columns.size() == 1) return columns[0];
  const auto combination = [&](size_t row) {
    std::vector<int> sides;
    sides.reserve(columns.size());
    for (const GroupColumn& column : columns) sides.push_back(column.of_row[row]);
    return sides;
  };
  std::map<std::vector<int>, int> numbers;
  for (size_t row = 0; row < table.rows(); ++row) {
    const std::vector<int> sides = combination(row);
    if (std::ranges::count(sides, GroupColumn::missing) == 0) numbers.emplace(sides, 0);
    if (numbers.size() <= io::limits::groups) continue;
    io::fail<io::UsageError>(
        "the --sensitive columns cross into more than the limit of {} groups; follow one with a "
        "--group, or name fewer",
        io::limits::groups);
  }
  GroupColumn all{.column = columns[0].column, .parts = columns};
  std::vector<std::vector<std::string>> titles;
  titles.reserve(columns.size());
  for (const GroupColumn& column : columns) titles.push_back(titles_of(table, column));
  for (auto& [sides, number] : numbers) {
    number = static_cast<int>(all.names.size());
    std::string& name = all.names.emplace_back();
    for (size_t c = 0; c < sides.size(); ++c) name += (c == 0 ? "" : " & ") + titles[c][sides[c]];
  }
  for (size_t row = 0; row < table.rows(); ++row) {
    const auto found = numbers.find(combination(row));
    all.of_row.push_back(found == numbers.end() ? GroupColumn::missing : found->second);
  }
  return all;
}

GroupColumn pooled(const GroupColumn& groups, size_t least_rows, std::vector<std::string>& joined) {
  std::vector<std::pair<size_t, int>> by_size;
  by_size.reserve(groups.names.size());
  for (int g = 0; g < std::ssize(groups.names); ++g) by_size.emplace_back(groups.count(g), g);
  std::ranges::sort(by_size);
  std::vector<bool> in_pool(by_size.size());
  size_t members = 0, rows = 0;
  for (; members + 1 < by_size.size(); rows += by_size[members++].first) {
    if (by_size[members].first >= least_rows && (members == 0 || rows >= least_rows)) break;
    in_pool[by_size[members].second] = true;
  }
  if (members < 2) return groups;

  GroupColumn fewer{.column = groups.column, .parts = parts_of(groups)};
  std::vector<int> renumbered(in_pool.size(), static_cast<int>(in_pool.size() - members));
  for (size_t g = 0; g < in_pool.size(); ++g) {
    if (!in_pool[g]) renumbered[g] = static_cast<int>(fewer.names.size());
    (in_pool[g] ? joined : fewer.names).push_back(groups.names[g]);
  }
  fewer.names.emplace_back("(pooled)");
  for (const int g : groups.of_row)
    fewer.of_row.push_back(g == GroupColumn::missing ? g : renumbered[g]);
  return fewer;
}

}  // namespace tables
