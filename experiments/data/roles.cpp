#include "data/roles.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "data/errors.hpp"
#include "data/limits.hpp"
#include "data/value_counts.hpp"

namespace io {
namespace {

using std::size_t;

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

// Decisions that use only the label's own values are read as the label is.
bool coded_like_label(const Table& table, std::size_t decision, std::size_t label) {
  std::set<std::string> label_values{""};
  for (std::size_t row = 0; row < table.rows(); ++row) label_values.insert(table.key(row, label));
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (!label_values.contains(table.key(row, decision))) return false;
  }
  return true;
}

}  // namespace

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

Marks decision_marks(const Table& table, Role decision, const Role& label, const Marks& y) {
  const std::size_t column = find_column(table, decision.column, decision.column_flag);
  if (!decision.values.empty()) return binary_marks(table, decision);
  const Marks as_yes_or_no = match_cells(table, decision);
  decision.values = label.values;
  if (!y.of_row.empty() && !label.values.empty() && coded_like_label(table, column, y.column)) {
    // Grades of 0 to 20 include 0 and 1, but '>=10' is no way to read a column of 0s and 1s.
    Marks as_label = match_cells(table, decision);
    if (as_label.count(1) > 0 || as_yes_or_no.count(0) == 0 || as_yes_or_no.count(1) == 0) {
      return as_label;
    }
  }
  decision.values.clear();
  return binary_marks(table, decision);
}

}  // namespace io
