#include "tools/measures/decision_doubts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "beyond/criteria/disparity.hpp"
#include "support/io/text.hpp"
#include "tools/tables/threshold.hpp"

namespace measures {

using tables::GroupColumn;

void doubt_score_as_value(cli::Doubts& doubts, const io::Table& table, const tables::Role& decision,
                          std::size_t column) {
  if (decision.values.size() != 1 || tables::is_comparison(decision.values[0])) return;
  const std::optional<tables::Scale> scale = tables::scale_of(table, column);
  if (!scale) return;
  const std::string& value = decision.values[0];
  // The top or the bottom grade is a threshold already.
  const bool at_an_end =
      value == fmt::to_string(scale->low) || value == fmt::to_string(scale->high);
  if (scale->may_be_codes && at_an_end) return;
  doubts.raise(
      fmt::format("column {} holds scores, and only those of exactly {} would be positive",
                  io::quoted(table.form.names[column]), io::quoted(value)),
      fmt::format("pass {0} {1} for a threshold, or {0} {2} for that score alone",
                  decision.value_flag, io::shell_word(">=" + value), io::shell_word("=" + value)));
}

void doubt_missing_decisions(cli::Doubts& doubts, const io::Table& table,
                             const tables::BinaryColumn& decided, const GroupColumn& s) {
  const std::size_t missing = decided.count(GroupColumn::missing);
  if (missing == 0) return;
  const std::string column = io::quoted(table.form.names[decided.column]);
  const char* remedy = "fill in those that mean yes or no, and remove the rows that are undecided";
  if (decided.count(0) == 0 || decided.count(1) == 0) {
    doubts.raise(
        fmt::format("column {} has one answer only, and {} row(s) with none", column, missing),
        remedy);
    return;
  }

  // Having no decision is measured as if it were a decision itself.
  fairness::Assessment undecided;
  undecided.groups.resize(s.names.size());
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (s.of_row[row] == GroupColumn::missing) continue;
    undecided.groups[s.of_row[row]].accepted.add(decided.of_row[row] == GroupColumn::missing);
  }
  const fairness::Disparity spread = disparity_of(undecided, &fairness::GroupTallies::accepted);
  constexpr double slight = 0.05;
  constexpr double surely_not_chance = 0.001;  // A sound table should hardly ever be stopped.
  if (spread.gap > slight && spread.p_value < surely_not_chance) {
    const auto percent = [&](std::size_t g) { return 100 * undecided.groups[g].accepted.rate(); };
    doubts.raise(
        fmt::format("column {} has no decision for {:.0f}% of {} but for {:.0f}% of {}, which may "
                    "make a gap or hide one",
                    column, percent(spread.highest), io::quoted(s.names[spread.highest]),
                    percent(spread.lowest), io::quoted(s.names[spread.lowest])),
        remedy);
  }
}

}  // namespace measures
