#include "tools/tables/column_profile.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_map>

namespace tables {

using std::size_t;

// Starts with a year, a month and a day in any order, such as 2024-03-01, 1 Mar 2024 or 3/1/24.
static bool looks_like_date(std::string_view cell) {
  constexpr std::string_view months = " jan feb mar apr may jun jul aug sep oct nov dec";
  const std::string text = io::lowercase(cell);
  int years = 0, small_parts = 0;
  for (size_t part = 0, at = 0; part < 3 && at < text.size(); ++part) {
    const size_t digits = std::min(text.find_first_not_of("0123456789", at), text.size()) - at;
    const bool month =
        text.size() >= at + 3 && months.find(" " + text.substr(at, 3)) != std::string_view::npos;
    years += digits == 4 && (text.substr(at, 2) == "19" || text.substr(at, 2) == "20");
    small_parts += digits == 1 || digits == 2 || month;
    at = text.find_first_not_of("-/., ", text.find_first_of("-/., ", at));
  }
  return years == 1 ? small_parts == 2 : small_parts == 3 && std::ranges::count(text, '/') == 2;
}

static bool is_nines(double x) {
  constexpr std::array codes{99, 999, 9999, 99'999, 999'999, 9'999'999};
  return x == -9 || std::ranges::count(codes, std::abs(x)) > 0;
}

Profile profile_of(const io::Table& table, size_t column, bool try_unit) {
  constexpr size_t most_counted = 50'000, most_words = 5;
  Profile p;
  std::unordered_map<std::string, size_t> counts;
  for (size_t row = 0; row < table.rows(); ++row) {
    if (table.missing(row, column)) continue;
    std::string_view cell = table.columns[column][row];
    if (row < most_counted) ++counts[table.category(row, column)];
    if (p.dates == p.present) p.dates += looks_like_date(cell);
    if (p.present++ == 0) {
      p.first_present = row;
      if (try_unit && !io::read_number(cell).any()) p.unit = io::unit_of(cell);
    }
    const bool has_unit = !p.unit.empty() && cell.ends_with(p.unit);
    if (has_unit) cell.remove_suffix(p.unit.size());
    const io::Readings r = io::read_number(cell);
    const auto note = [&](Profile::Row& first, bool seen) { first = first || !seen ? first : row; };
    note(p.word, !r.any());
    note(p.ambiguous, r.ambiguous());
    note(p.only_point, r.point && !r.comma);
    note(p.only_comma, r.comma && !r.point);
    if (!r.any()) {
      if (p.words.size() < most_words)
        p.words.emplace(table.key(row, column), table.columns[column][row]);
      continue;
    }
    ++p.numbers;
    p.with_unit += has_unit;
    const double value = r.point.value_or(0);
    if (is_nines(value)) p.nines.try_emplace(value, row);
    p.small_whole |= r.point == r.comma && value != 0 && std::abs(value) < 1000;
    note(p.leading_zero, cell.size() > 2 && cell[0] == '0' &&
                             cell.find_first_not_of("0123456789") == std::string_view::npos);
    if (r.point != 0.0 && r.comma != 0.0)
      p.signs.try_emplace(has_unit ? p.unit : std::string(io::sign_in(cell)), row);
  }
  if (!p.unit.empty() && 2 * p.with_unit < p.numbers) return profile_of(table, column, false);
  for (const auto& [key, count] : counts) {
    p.counts.push_back(count);
    const std::string bare = key.substr(0, key.find_last_not_of(" .,;:") + 1);
    if (bare != key && counts.contains(bare)) p.punctuated.emplace(key, bare);
  }

  std::ranges::sort(p.counts, std::greater());
  return p;
}

std::optional<io::Doubt> doubt_about_marks(const io::Table& table, size_t column,
                                           const Profile& p) {
  const io::Form& form = table.form;
  const auto was_read = [&](size_t row) {
    return fmt::format("{}: {} is read as {}", table.where(row, column),
                       io::quoted(table.columns[column][row]), table.number(row, column, p.unit));
  };
  // Countries that write 1.234 for thousands do not separate cells with commas. So there it is a
  // fraction, unless 950 stands beside it with no decimals.
  const bool may_be_thousands = form.delimiter != ',' || p.small_whole;
  if (form.decimals[column] == io::Decimal::assumed_point && p.ambiguous && !p.only_point &&
      may_be_thousands) {
    return io::Doubt{
        was_read(*p.ambiguous),
        "pass --decimal comma if the point separates thousands, and --decimal point if not"};
  }
  // Where commas separate cells, or points mark decimals, one inside a cell may separate codes.
  const bool points_too = p.only_point || std::ranges::count(form.decimals, io::Decimal::point) > 0;
  if (!form.decimal_given && p.only_comma && (form.delimiter == ',' || points_too)) {
    return io::Doubt{was_read(*p.only_comma),
                     fmt::format("pass --decimal comma if it is a number, and {} if it is a list",
                                 table.flag_for("--categorical", column))};
  }
  return std::nullopt;
}

std::optional<io::Doubt> doubt_about_nines(const io::Table& table, size_t column,
                                           const Profile& p) {
  // In widths of the others' range. A long tail, or a cap such as Adult's 99999, stays within this.
  constexpr double far = 6;
  for (const auto& [code, first_row] : p.nines) {
    if (std::ranges::count(table.form.missing.removed, table.key(first_row, column)) > 0) continue;
    double low = HUGE_VAL, high = -HUGE_VAL;
    for (size_t row = 0; row < table.rows(); ++row) {
      const double x = table.number(row, column, p.unit);
      // Surveys have several such codes, as 997, 998 and 999.
      const bool code_too = x == code || (std::abs(code) > 9 && std::abs(x - code) <= 3) ||
                            (code < 0 && p.nines.contains(x));
      if (std::isnan(x) || code_too) continue;
      low = std::min(low, x);
      high = std::max(high, x);
    }
    const bool only_negative = code < 0 && low >= 0;
    const bool apart = std::max(code - high, low - code) > far * (high - low);
    if (low >= high || !(only_negative || apart)) continue;
    return io::Doubt{
        fmt::format("{}: {} lies far from the other values", table.where(first_row, column), code),
        fmt::format("pass --missing {0} if it marks a gap, and --not-missing {0} if not", code)};
  }
  return std::nullopt;
}

}  // namespace tables
