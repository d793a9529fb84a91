#include "tables/threshold.hpp"

#include <algorithm>
#include <cmath>

namespace tables {

std::optional<double> likely_threshold(const io::Table& table, std::size_t column) {
  std::vector<double> numbers;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const double number = table.number(row, column);
    if (!std::isnan(number)) numbers.push_back(number);
  }
  if (2 * numbers.size() <= table.rows()) return {};
  std::ranges::sort(numbers);
  const double median = numbers[numbers.size() / 2];
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());

  constexpr std::size_t most_codes = 10;
  const bool whole = std::ranges::all_of(numbers, [](double x) { return x == std::floor(x); });
  if (numbers.size() <= (whole ? most_codes : 2)) return {};
  if (numbers.front() >= 0 && numbers.front() < 0.5 && numbers.back() >= 0.5 &&
      numbers.back() <= 1) {
    return 0.5;
  }
  return std::max(median, numbers[1]);  // Some rows must fall below it.
}

}  // namespace tables
