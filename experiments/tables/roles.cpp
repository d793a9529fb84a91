#include "tables/roles.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "support/io/errors.hpp"
#include "support/io/limits.hpp"
#include "tables/column_profile.hpp"
#include "tables/role_values.hpp"
#include "tables/threshold.hpp"

namespace tables {

using std::size_t;

namespace {

std::string meaning_of(const Table& table, size_t row, size_t column) {
  return io::meaning(table.key(row, column));
}

// Groups are listed in the order of these, so yes and no are written as the numbers that they mean.
std::string group_key(const Table& table, size_t row, size_t column) {
  const std::string meaning = meaning_of(table, row, column);
  return meaning == "yes" ? "1" : meaning == "no" ? "0" : meaning;
}

int yes_or_no(const std::string& meaning) {
  return meaning == "yes" ? 1 : meaning == "no" ? 0 : GroupColumn::missing;
}

// One value of a role. ">30" is a comparison for a number, and plain text for anything else.
class Wanted {
 public:
  explicit Wanted(std::string_view text) : key_(io::meaning(io::value_key(io::trimmed(text)))) {
    text = io::trimmed(text);
    const size_t operator_end = std::min(text.find_first_not_of("<>="), text.size());
    const io::Readings bound = io::read_number(io::trimmed(text.substr(operator_end)));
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

// Under a comparison, a word among the numbers would silently count as "not matched".
void refuse_words_among_numbers(const Table& table, const GroupColumn& groups,
                                const Wanted& wanted) {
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

std::string Role::meaning() const {
  return values.empty() ? "yes" : fmt::format("{}", fmt::join(values, " or "));
}

size_t GroupColumn::count(int group) const { return std::ranges::count(of_row, group); }

BinaryColumn match_cells(const Table& table, const Role& role) {
  return match_cells(table, role, find_column(table, role.column, role.column_flag));
}

BinaryColumn match_cells(const Table& table, const Role& role, size_t column) {
  GroupColumn groups{column};
  groups.names = {role.values.empty() ? "no" : "not " + role.meaning(), role.meaning()};
  const std::vector<Wanted> values(role.values.begin(), role.values.end());
  for (size_t row = 0; row < table.rows(); ++row) {
    const std::string key = meaning_of(table, row, groups.column);
    const auto matches = [&](const Wanted& value) {
      return value.equals(key) ||
             (value.compares() && value.accepts(table.number(row, groups.column)));
    };
    groups.of_row.push_back(key.empty() || values.empty() ? yes_or_no(key)
                                                          : std::ranges::any_of(values, matches));
  }
  return groups;
}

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
    if (const Wanted wanted(value); wanted.compares()) {
      refuse_words_among_numbers(table, groups, wanted);
    }
    const bool found = role.values.size() == 1
                           ? groups.count(1) > 0
                           : match_cells(table, {"", "", role.column, {value}}).count(1) > 0;
    if (!found && table.form.missing.has(value)) {
      io::fail<io::UsageError>("{} {} is a word for a missing value; add --not-missing {}",
                               role.value_flag, io::quoted(value), io::shell_word(value));
    }
    if (!found && Wanted(value).compares() &&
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
