#include "data/roles.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "data/errors.hpp"
#include "data/limits.hpp"

namespace io {
namespace {

using std::size_t;

std::string with_commas(size_t count) {
  return count < 1000 ? std::to_string(count)
                      : fmt::format("{},{:03}", with_commas(count / 1000), count % 1000);
}

struct ValueCount {
  std::string spelling;
  size_t count = 0;
};

// By key. It stops growing past the most groups there may be.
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

// "NO 54,864, >30 35,545, <30 11,357"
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

// One value of a role. ">30" is a comparison for a number, and plain text for anything else.
class Wanted {
 public:
  explicit Wanted(std::string_view text) : key_(value_key(text)) {
    text = trimmed(text);
    const size_t operator_end = std::min(text.find_first_not_of("<>="), text.size());
    const Readings bound = read_number(trimmed(text.substr(operator_end)));
    if (operator_end == 0 || operator_end > 2 || !bound.any()) return;
    comparison_ = text.substr(0, operator_end);
    bound_ = bound.point.value_or(bound.comma.value_or(0));
  }

  bool compares() const { return !comparison_.empty(); }
  bool equals(const std::string& key) const { return key == key_; }
  bool accepts(double x) const {
    const char relation = x < bound_ ? '<' : x > bound_ ? '>' : '=';
    return !std::isnan(x) && comparison_.find(relation) != std::string::npos;
  }

 private:
  std::string key_, comparison_;
  double bound_ = 0;
};

int yes_or_no(const std::string& key) {
  if (key == "1" || key == "yes" || key == "true" || key == "y") return 1;
  if (key == "0" || key == "no" || key == "false" || key == "n") return 0;
  return Marks::missing;
}

// Under a comparison, a word among the numbers would silently count as "not matched".
void refuse_words_among_numbers(const Table& table, const Marks& marks, const Wanted& wanted) {
  std::optional<size_t> word;
  size_t numbers = 0;
  for (size_t row = 0; row < table.rows(); ++row) {
    if (!std::isnan(table.number(row, marks.column))) {
      ++numbers;
    } else if (!word && marks.of_row[row] == 0 && !wanted.equals(table.key(row, marks.column))) {
      word = row;
    }
  }
  if (word && 2 * numbers > table.rows()) {
    fail("{}: {} is not a number, so it cannot be compared; correct it or leave it empty",
         table.where(*word, marks.column), shown(table.columns[marks.column][*word]));
  }
}

}  // namespace

size_t find_column(const Table& table, const std::string& text, const std::string& flag) {
  const std::vector<std::string>& names = table.form.names;
  const std::string wanted = as_utf8(text);
  const auto as_typed = [](std::string_view name) { return std::string(trimmed(name)); };
  for (const auto key : {+as_typed, name_key}) {
    std::vector<size_t> found;
    for (size_t c = 0; c < names.size(); ++c) {
      if (key(names[c]) == key(wanted)) found.push_back(c);
    }
    if (found.size() == 1) return found[0];
    if (found.size() > 1) {
      fail<WrongCall>("{}: columns {} and {} of {} are both called {}; give the column's number",
                      flag, found[0] + 1, found[1] + 1, table.name, shown(wanted));
    }
  }
  const double number = read_number(wanted).point.value_or(0);
  if (number >= 1 && number <= names.size() && number == std::floor(number)) return number - 1;
  std::vector<std::string> listed;
  for (size_t c = 0; c < std::min<size_t>(names.size(), 60); ++c) listed.push_back(shown(names[c]));
  if (!table.form.has_header) listed = {"no header"};
  fail<WrongCall>("{}: {} has no column {}; give a name or a number from 1 to {} (it has {})", flag,
                  table.name, shown(wanted), names.size(), fmt::join(listed, ", "));
}

std::string Role::meaning() const {
  return values.empty() ? "yes" : as_utf8(fmt::format("{}", fmt::join(values, " or ")));
}

size_t Marks::count(int mark) const { return std::ranges::count(of_row, mark); }

Marks match_cells(const Table& table, const Role& role) {
  Marks marks{find_column(table, role.column, role.column_flag)};
  marks.names = {role.values.empty() ? "no" : "not " + role.meaning(), role.meaning()};
  const std::vector<Wanted> values(role.values.begin(), role.values.end());
  for (size_t row = 0; row < table.rows(); ++row) {
    const std::string key = table.key(row, marks.column);
    const auto matches = [&](const Wanted& value) {
      return value.equals(key) ||
             (value.compares() && value.accepts(table.number(row, marks.column)));
    };
    marks.of_row.push_back(key.empty() || values.empty() ? yes_or_no(key)
                                                         : std::ranges::any_of(values, matches));
  }
  return marks;
}

Marks binary_marks(const Table& table, const Role& role) {
  Marks marks = match_cells(table, role);
  const std::string column = shown(table.form.names[marks.column]);
  for (size_t row = 0; role.values.empty() && row < table.rows(); ++row) {
    if (marks.of_row[row] == Marks::missing && !is_missing(table.columns[marks.column][row])) {
      fail<WrongCall>("column {} is not 0/1 or yes/no; choose with {} among {}", column,
                      role.value_flag, list_values(table, marks.column));
    }
  }
  for (const std::string& value : role.values) {
    if (const Wanted wanted(value); wanted.compares()) {
      refuse_words_among_numbers(table, marks, wanted);
    }
    const bool found = role.values.size() == 1
                           ? marks.count(1) > 0
                           : match_cells(table, {"", "", role.column, {value}}).count(1) > 0;
    if (!found) {
      fail<WrongCall>("{} {} matches no row of column {}, which has {}", role.value_flag,
                      shown(as_utf8(value)), column, list_values(table, marks.column));
    }
  }
  return marks;
}

void require_both(const Table& table, const Role& role, const Marks& marks) {
  std::set<int> present(marks.of_row.begin(), marks.of_row.end());
  present.erase(Marks::missing);
  if (present.size() > 1) return;
  fail("column {} puts every usable row on one side ({}); {} must name one with two",
       shown(table.form.names[marks.column]), list_values(table, marks.column), role.column_flag);
}

Marks group_marks(const Table& table, const Role& role) {
  if (!role.values.empty()) return binary_marks(table, role);
  Marks marks{find_column(table, role.column, role.column_flag)};
  const auto counts = value_counts(table, marks.column);
  if (counts.size() > limits::groups) {
    fail<WrongCall>(
        "column {} has more than the limit of {} groups; choose one with {}, such as '>25'",
        shown(table.form.names[marks.column]), limits::groups, role.value_flag);
  }
  for (const auto& [key, value] : counts) marks.names.push_back(value.spelling);
  for (size_t row = 0; row < table.rows(); ++row) {
    const auto found = counts.find(table.key(row, marks.column));
    marks.of_row.push_back(found == counts.end() ? Marks::missing
                                                 : std::distance(counts.begin(), found));
  }
  return marks;
}

}  // namespace io
