#include "data/value_counts.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "data/limits.hpp"

namespace io {

using std::size_t;

static std::string with_commas(size_t count) {
  return count < 1000 ? std::to_string(count)
                      : fmt::format("{},{:03}", with_commas(count / 1000), count % 1000);
}

std::map<std::string, ValueCount> value_counts(const Table& table, size_t column) {
  std::map<std::string, ValueCount> counts;
  for (size_t row = 0; row < table.rows(); ++row) {
    const std::string key = table.key(row, column);
    if (key.empty() || (counts.size() > limits::groups && !counts.contains(key))) continue;
    ValueCount& value = counts[key];
    if (value.count++ == 0) value.spelling = table.columns[column][row];
  }
  return counts;
}

std::string list_values(const Table& table, size_t column) {
  constexpr size_t most_listed = 20;
  std::vector<ValueCount> values;
  for (const auto& [key, value] : value_counts(table, column)) values.push_back(value);
  std::ranges::stable_sort(values, std::greater(), &ValueCount::count);
  std::vector<std::string> listed;
  for (size_t i = 0; i < std::min(values.size(), most_listed); ++i) {
    const std::string text = shown(values[i].spelling);
    listed.push_back(text.substr(1, text.size() - 2) + " " + with_commas(values[i].count));
  }
  if (values.size() > most_listed) listed.emplace_back("and more");
  return values.empty() ? "no values" : fmt::format("{}", fmt::join(listed, ", "));
}

}  // namespace io
