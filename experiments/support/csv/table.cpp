#include "support/csv/table.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "support/io/bytes.hpp"
#include "support/io/errors.hpp"

namespace io {

using std::size_t;

void Column::push_back(std::string_view cell) {
  if (ends_.size() % page_rows == 0) {
    if (!pages_.empty()) pages_.back().shrink_to_fit();
    pages_.emplace_back();
  }
  ends_.push_back(pages_.back().append(cell).size());
}

std::string_view Column::operator[](size_t row) const {
  const size_t start = row % page_rows == 0 ? 0 : ends_[row - 1];
  return {pages_[row / page_rows].data() + start, ends_[row] - start};
}

void Table::add_row(const Record& record) {
  for (size_t c = 0; c < columns.size(); ++c) columns[c].push_back(record.cells[c]);
  lines.push_back(record.line);
}

std::uint32_t Table::checksum() const {
  std::uint32_t sum = 0;
  for (const Column& column : columns) {
    std::string text;
    for (size_t row = 0; row < rows(); ++row) text.append(column[row]) += '\n';
    sum = io::checksum(text.data(), text.size(), sum);
  }
  return sum;
}

double Table::number(size_t row, size_t column, std::string_view unit) const {
  std::string_view cell = columns[column][row];
  if (cell.ends_with(unit)) cell.remove_suffix(unit.size());
  const Readings r = read_number(cell);
  if (!r.any() || (!form.missing.added.empty() && missing(row, column)))
    return std::numeric_limits<double>::quiet_NaN();
  if (!r.ambiguous()) return r.point ? *r.point : r.comma.value_or(0);
  if (form.decimals[column] == Decimal::unknown) {
    fail("{}: {} could be {} or {}; pass --decimal point or --decimal comma", where(row, column),
         io::quoted(cell), r.point.value_or(0), r.comma.value_or(0));
  }
  return (form.decimals[column] == Decimal::comma ? r.comma : r.point).value_or(0);
}

std::string Table::key(size_t row, size_t column) const {
  return missing(row, column) ? "" : value_key(columns[column][row], form.decimals[column]);
}

std::string Table::category(size_t row, size_t column) const {
  return missing(row, column) ? "" : lowercase(columns[column][row]);
}

std::string Table::flag_for(const std::string& flag, size_t column) const {
  const std::string& own = form.names[column];
  const bool by_name = form.has_header && std::ranges::count(form.names, own) == 1 &&
                       own == printable(own) && !own.starts_with('-');
  return flag + " " + (by_name ? shell_word(own) : std::to_string(column + 1));
}

std::string Table::where(size_t row, size_t column) const {
  return fmt::format("{} line {}, column {}", name, lines[row], io::quoted(form.names[column]));
}

size_t find_column(const Table& table, const std::string& wanted, const std::string& flag) {
  const std::vector<std::string>& names = table.form.names;
  const auto as_typed = [](std::string_view name) { return std::string(trimmed(name)); };
  for (const auto key : {+as_typed, name_key}) {
    std::vector<size_t> found;
    for (size_t c = 0; c < names.size(); ++c) {
      if (key(names[c]) == key(wanted)) found.push_back(c);
    }
    if (found.size() == 1) return found[0];
    if (found.size() > 1) {
      fail<UsageError>("{}: columns {} and {} of {} are both called {}; give the column's number",
                       flag, found[0] + 1, found[1] + 1, table.name, io::quoted(wanted));
    }
  }
  const double number = read_number(wanted).point.value_or(0);
  if (number >= 1 && number <= names.size() && number == std::floor(number)) return number - 1;
  std::vector<std::string> listed;
  for (size_t c = 0; c < std::min<size_t>(names.size(), 60); ++c)
    listed.push_back(io::quoted(names[c]));
  if (!table.form.has_header) listed = {"no header"};
  fail<UsageError>("{}: {} has no column {}; give a name or a number from 1 to {} (it has {})",
                   flag, table.name, io::quoted(wanted), names.size(), fmt::join(listed, ", "));
}

}  // namespace io
