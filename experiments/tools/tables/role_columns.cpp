#include "tools/tables/role_columns.hpp"

#include <fmt/ranges.h>
#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "support/io/errors.hpp"
#include "support/io/limits.hpp"
#include "tools/tables/column_profile.hpp"
#include "tools/tables/role_values.hpp"
#include "tools/tables/threshold.hpp"

namespace tables {

using std::size_t;

namespace {

// Groups are listed in the order of these, so yes and no are written as the numbers that they mean.
std::string group_key(const Table& table, size_t row, size_t column) {
  const std::string meaning = meaning_of(table, row, column);
  return meaning == "yes" ? "1" : meaning == "no" ? "0" : meaning;
}

// Under a comparison, a word among the numbers would silently count as "not matched".
void refuse_words_among_numbers(const Table& table, const GroupColumn& groups,
                                const RoleValue& wanted) {
  std::optional<size_t> word;
  size_t numbers = 0;
  for (size_t row = 0; row < table.rows(); ++row) {
    if (!std::isnan(table.number(row, groups.column))) {
      ++numbers;
    } else if (!word && groups.of_row[row] == 0 &&
               !wanted.equals(meaning_of(table, row, groups.column))) {
      word = row;
    }
  }
  if (word && 2 * numbers > table.rows()) {
    const std::string cell(table.columns[groups.column][*word]);
    io::fail(
        "{}: {} is not a number, so it cannot be compared; correct it, or pass --missing {} if it "
        "marks a gap",
        table.where(*word, groups.column), io::quoted(cell), io::shell_word(cell));
  }
}

// Decisions that use only the label's own values are read as the label is.
bool coded_like_label(const Table& table, std::size_t decision, std::size_t label) {
  std::set<std::string> label_values{""};
  for (std::size_t row = 0; row < table.rows(); ++row)
    label_values.insert(meaning_of(table, row, label));
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (!label_values.contains(meaning_of(table, row, decision))) return false;
  }
  return true;
}

}  // namespace

BinaryColumn binary_column(const Table& table, const Role& role) {
  GroupColumn groups = match_cells(table, role);
  const std::string column = io::quoted(table.form.names[groups.column]);
  for (size_t row = 0; role.values.empty() && row < table.rows(); ++row) {
    if (groups.of_row[row] == GroupColumn::missing && !table.missing(row, groups.column)) {
      if (const std::optional<Scale> scale = scale_of(table, groups.column)) {
        io::fail<io::UsageError>(
            "column {} holds scores or amounts, not yes and no; choose a threshold, such as {} "
            "'>={}'{}",
            column, role.value_flag, scale->threshold,
            scale->may_be_codes ? ", or one value if they are codes" : "");
      }
      io::fail<io::UsageError>("column {} is not 0/1 or yes/no; choose with {} among {}", column,
                               role.value_flag, listed(value_counts(table, groups)));
    }
  }
  for (const std::string& value : role.values) {
    if (const RoleValue wanted(value); wanted.compares()) {
      refuse_words_among_numbers(table, groups, wanted);
    }
    const bool found = role.values.size() == 1
                           ? groups.count(1) > 0
                           : match_cells(table, {"", "", role.column, {value}}).count(1) > 0;
    if (!found && table.form.missing.has(value)) {
      io::fail<io::UsageError>("{} {} is a word for a missing value; add --not-missing {}",
                               role.value_flag, io::quoted(value), io::shell_word(value));
    }
    if (!found && RoleValue(value).compares() &&
        profile_of(table, groups.column, false).numbers == 0) {
      io::fail<io::UsageError>(
          "{} {} cannot be compared with column {}, whose cells are not plain numbers; choose "
          "among {}",
          role.value_flag, io::quoted(value), column, listed(value_counts(table, groups)));
    }
    if (!found) {
      io::fail<io::UsageError>("{} {} matches no row of column {}, which has {}", role.value_flag,
                               io::quoted(value), column, listed(value_counts(table, groups)));
    }
  }
  return groups;
}

void require_both(const Table& table, const Role& role, const GroupColumn& groups) {
  std::set<int> present(groups.of_row.begin(), groups.of_row.end());
  present.erase(GroupColumn::missing);
  if (present.size() > 1) return;
  std::string remedy = role.column_flag + " must name one with two";
  const std::vector<ValueCount> values = value_counts(table, groups);
  for (const ValueCount& gap : values) {
    if (!table.form.missing.has(gap.key)) continue;
    remedy = gap.key.empty() ? "empty cells count as missing, so fill in any that mean no"
                             : fmt::format("{} counts as missing, unless you pass --not-missing {}",
                                           io::quoted(gap.spelling), io::shell_word(gap.spelling));
    break;
  }
  io::fail("column {} puts every usable row on one side ({}); {}",
           io::quoted(table.form.names[groups.column]), listed(values), remedy);
}

GroupColumn where_known(const GroupColumn& other, GroupColumn groups) {
  for (size_t row = 0; row < other.of_row.size(); ++row) {
    if (other.of_row[row] == GroupColumn::missing) groups.of_row[row] = GroupColumn::missing;
  }
  return groups;
}

GroupColumn group_column(const Table& table, const Role& role) {
  if (!role.values.empty()) return binary_column(table, role);
  GroupColumn groups{find_column(table, role.column, role.column_flag)};
  std::map<std::string, std::string> spellings;  // Each meaning's first spelling.
  for (size_t row = 0; row < table.rows() && spellings.size() <= io::limits::groups; ++row) {
    if (!table.missing(row, groups.column))
      spellings.emplace(group_key(table, row, groups.column), table.columns[groups.column][row]);
  }
  if (spellings.size() > io::limits::groups) {
    io::fail<io::UsageError>(
        "column {} has more than the limit of {} groups; choose one with {}, such as '>25'",
        io::quoted(table.form.names[groups.column]), io::limits::groups, role.value_flag);
  }
  for (const auto& [key, spelling] : spellings) groups.names.push_back(spelling);
  for (size_t row = 0; row < table.rows(); ++row) {
    const auto found = spellings.find(group_key(table, row, groups.column));
    groups.of_row.push_back(found == spellings.end() ? GroupColumn::missing
                                                     : std::distance(spellings.begin(), found));
  }
  return groups;
}

BinaryColumn decision_column(const Table& table, Role decision, const Role& label,
                             const BinaryColumn& y) {
  const std::size_t column = find_column(table, decision.column, decision.column_flag);
  if (!decision.values.empty()) return binary_column(table, decision);
  const GroupColumn as_yes_or_no = match_cells(table, decision);
  decision.values = label.values;
  if (!y.of_row.empty() && !label.values.empty() && coded_like_label(table, column, y.column)) {
    // Grades of 0 to 20 include 0 and 1, but '>=10' is no way to read a column of 0s and 1s.
    GroupColumn as_label = match_cells(table, decision);
    if (as_label.count(1) > 0 || as_yes_or_no.count(0) == 0 || as_yes_or_no.count(1) == 0) {
      return as_label;
    }
  }
  decision.values.clear();
  return binary_column(table, decision);
}

}  // namespace tables
