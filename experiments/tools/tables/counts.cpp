#include "tools/tables/counts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <cmath>
#include <unordered_map>
#include <unordered_set>

#include "support/io/text.hpp"

namespace tables {
namespace {

using std::size_t;

// A column of numbers, as far as this file cares.
struct Numbers {
  bool could_count = true;  // They are whole, not negative, and more than the rows' numbers.
  bool varied = false;      // Most rows have a value of their own, so it names no category.
};

// Neither holds for a column with words in it.
Numbers numbers_in(const io::Table& table, size_t column) {
  Numbers numbers;
  std::unordered_set<double> distinct;
  bool numbers_the_rows = true;
  double first = 0;
  for (size_t row = 0; row < table.rows(); ++row) {
    const io::Readings readings = io::read_number(table.columns[column][row]);
    if (!readings.any() && !table.missing(row, column)) return {.could_count = false};
    if (!readings.any()) continue;
    // Where 1.234 has two readings, the larger is the whole number.
    const double value = std::max(readings.point, readings.comma).value_or(0);
    if (distinct.empty()) first = value;
    distinct.insert(value);
    numbers_the_rows &= value == first + row;
    numbers.could_count &= value >= 0 && value == std::floor(value);
  }
  // Two values are more likely an answer, such as 0 and 1.
  numbers.could_count &= distinct.size() > 2 && !numbers_the_rows;
  numbers.varied = distinct.size() > 2 && 2 * distinct.size() > table.rows();
  return numbers;
}

bool lists_combinations(const io::Table& table, const autodiff::Indices& categories,
                        size_t outcome) {
  std::unordered_set<size_t> lines;
  std::unordered_map<size_t, size_t> outcomes_of_combination;
  for (size_t row = 0; row < table.rows(); ++row) {
    size_t hash = 0;
    for (const size_t column : categories) boost::hash_combine(hash, table.columns[column][row]);
    ++outcomes_of_combination[hash];
    boost::hash_combine(hash, table.columns[outcome][row]);
    if (!lines.insert(hash).second) return false;
  }
  size_t paired_rows = 0;
  for (const auto& [combination, outcomes] : outcomes_of_combination) {
    if (outcomes > 1) paired_rows += outcomes;
  }
  return 2 * paired_rows > table.rows();
}

}  // namespace

std::optional<size_t> column_of_counts(const io::Table& table, size_t outcome) {
  // Every combination of many columns would be more lines than anyone lists.
  constexpr size_t most_columns = 20;
  constexpr size_t most_rows = 100'000;
  if (table.columns.size() > most_columns || table.rows() > most_rows) return {};

  autodiff::Indices candidates, categories;
  for (size_t column = 0; column < table.columns.size(); ++column) {
    if (column == outcome) continue;
    const Numbers numbers = numbers_in(table, column);
    if (numbers.could_count) candidates.push_back(column);
    if (!numbers.varied) categories.push_back(column);
  }
  for (const size_t candidate : candidates) {
    autodiff::Indices others = categories;
    std::erase(others, candidate);
    if (!others.empty() && lists_combinations(table, others, outcome)) return candidate;
  }
  return {};
}

void doubt_table_of_counts(cli::Doubts& doubts, const io::Table& table, size_t outcome) {
  const std::optional<size_t> counts = column_of_counts(table, outcome);
  if (!counts) return;
  doubts.raise(fmt::format("column {} seems to count the people that each row stands for",
                           io::quoted(table.form.names[*counts])),
               "give a table with a row for each person, or measure this one with discrimination " +
                   table.flag_for("--weight", *counts));
}

}  // namespace tables
