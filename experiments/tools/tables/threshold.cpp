#include "tools/tables/threshold.hpp"

#include <algorithm>
#include <cmath>

namespace tables {

static std::vector<double> sorted_numbers(const io::Table& table, std::size_t column) {
  std::vector<double> numbers;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const double number = table.number(row, column);
    if (!std::isnan(number)) numbers.push_back(number);
  }
  std::ranges::sort(numbers);
  return numbers;
}

std::optional<Scale> scale_of(const io::Table& table, std::size_t column) {
  std::vector<double> numbers = sorted_numbers(table, column);
  if (2 * numbers.size() <= table.rows()) return {};
  const double median = numbers[numbers.size() / 2];
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());

  constexpr std::size_t fewest_grades = 5, most_grades = 11;
  const bool whole = std::ranges::all_of(numbers, [](double x) { return x == std::floor(x); });
  if (numbers.size() < (whole ? fewest_grades : 3)) return {};
  const double low = numbers.front(), high = numbers.back();
  const bool probabilities = low >= 0 && low < 0.5 && high >= 0.5 && high <= 1;
  return Scale{.low = low,
               .high = high,
               // Some rows must fall below it.
               .threshold = probabilities ? 0.5 : std::max(median, numbers[1]),
               .may_be_codes = whole && numbers.size() <= most_grades};
}

}  // namespace tables
