#include "tools/tables/role_values.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

namespace tables {

using std::size_t;

std::vector<ValueCount> value_counts(const Table& table, const GroupColumn& groups) {
  constexpr size_t most_values = 300;
  std::map<std::pair<int, std::string>, ValueCount> counts;
  for (size_t row = 0; row < table.rows(); ++row) {
    std::string_view cell = table.columns[groups.column][row];
    std::pair place(groups.of_row[row], io::value_key(cell, table.form.decimals[groups.column]));
    if (counts.size() >= most_values && !counts.contains(place)) place.second = cell = "(others)";
    if (cell.empty()) cell = "(empty)";
    ValueCount& value = counts[place];
    if (value.count++ == 0) value = {place.second, std::string(cell), 1, place.first};
  }
  std::vector<ValueCount> values;
  values.reserve(counts.size());
  for (const auto& [place, value] : counts) values.push_back(value);
  std::ranges::stable_sort(values, std::greater(), &ValueCount::count);
  return values;
}

static std::string with_commas(size_t count) {
  return count < 1000 ? std::to_string(count)
                      : fmt::format("{},{:03}", with_commas(count / 1000), count % 1000);
}

std::string listed(const std::vector<ValueCount>& values, std::optional<int> side) {
  const size_t most_listed = side ? 8 : 20;
  std::vector<std::string> parts;
  size_t more = 0;
  for (const ValueCount& value : values) {
    if (side && value.side != side) continue;
    const std::string text = io::quoted(value.spelling);
    if (parts.size() < most_listed) {
      parts.push_back(text.substr(1, text.size() - 2) + " " + with_commas(value.count));
    } else {
      more += value.count;
    }
  }
  if (more > 0) parts.push_back("and " + with_commas(more) + " more rows");
  return parts.empty() ? "none" : fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace tables
