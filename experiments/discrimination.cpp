// Section 3 for anyone's decisions: equations 2 and 3, with their uncertainty.
#include <set>

#include "commands/contest_report.hpp"
#include "commands/table_flags.hpp"
#include "commands/verdicts.hpp"
#include "data/errors.hpp"

namespace {

using io::Marks;

// Decisions that use only the label's own values are read as the label is.
bool coded_like_label(const io::Table& table, std::size_t decision, std::size_t label) {
  std::set<std::string> label_values{""};
  for (std::size_t row = 0; row < table.rows(); ++row) label_values.insert(table.key(row, label));
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (!label_values.contains(table.key(row, decision))) return false;
  }
  return true;
}

Marks read_decisions(const io::Table& table, io::Role decision, const io::Role& label,
                     const Marks& y) {
  const std::size_t column = find_column(table, decision.column, decision.column_flag);
  if (!decision.values.empty()) return binary_marks(table, decision);
  const Marks as_yes_or_no = match_cells(table, decision);
  decision.values = label.values;
  if (!y.of_row.empty() && !label.values.empty() && coded_like_label(table, column, y.column)) {
    // Grades of 0 to 20 include 0 and 1, but '>=10' is no way to read a column of 0s and 1s.
    Marks as_label = match_cells(table, decision);
    if (as_label.count(1) > 0 || as_yes_or_no.count(0) == 0 || as_yes_or_no.count(1) == 0)
      return as_label;
  }
  decision.values.clear();
  return binary_marks(table, decision);
}

report::Plot rates(const fairness::Assessment& a) {
  report::Series dots{"", report::Mark::dots};
  for (const fairness::GroupTallies& group : a.groups) {
    if (group.accepted.rows == 0) continue;
    const stats::Interval interval =
        stats::share_interval(group.accepted.rate(), group.accepted.rows);
    dots.add(group.accepted.rows, group.accepted.rate());
    dots.low.push_back(interval.low);
    dots.high.push_back(interval.high);
  }
  return {
      "Positive decisions, with 95% intervals", "rows in the group", "share of the group", {dots}};
}

void measure(cli::Run& run) {
  std::string path;
  double t = 1;
  io::Role decision{"--decision", "--decision-positive"};
  run.flags.text("FILE", path, "", "A table of decisions");
  run.flags.text("--decision", decision.column, "COL",
                 "The column of decisions: a name, or a number from 1");
  run.flags.texts("--decision-positive", decision.values, "VALUE",
                  "Its positive value, if not the label's or 1");
  commands::TableFlags flags(run);
  flags.add_label();
  flags.add_sensitive();
  run.flags.require("--decision");
  run.flags.require("--sensitive");
  run.flags.number("--t", t, {0, 1000}, "The trade-off in delta = accuracy − t × discrimination");
  run.start();
  const bool labelled = run.flags.given("--label");
  if (!labelled) run.flags.refuse({"--positive"}, "without --label");

  const io::Table table =
      flags.read(path, {decision.column, flags.label.column, flags.sensitive.column});
  const Marks y = labelled ? binary_marks(table, flags.label) : Marks{};
  const Marks decided = read_decisions(table, decision, flags.label, y);
  Marks s = group_marks(table, flags.sensitive);
  autodiff::Indices rows;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (decided.of_row[row] == Marks::missing) s.of_row[row] = Marks::missing;
    if (s.of_row[row] != Marks::missing) rows.push_back(row);
  }
  require_both(table, flags.sensitive, s);
  if (rows.size() < table.rows())
    run.warn(
        fmt::format("left out {} row(s) with no decision or no group", table.rows() - rows.size()));
  if (y.count(Marks::missing) > 0)
    run.warn(fmt::format("{} row(s) have no label, and count for discrimination only",
                         y.count(Marks::missing)));

  const fairness::Examples examples = role_tensors(y, s, rows);
  const fairness::Assessment a = assess(role_tensors(decided, s, rows).y, examples);
  cli::Json& sections = run.report.sections;
  sections["data"] = {{"name", io::as_utf8(io::Path(path).filename())},
                      {"generated", false},
                      {"rows", rows.size()}};
  if (labelled) sections["data"]["positives"] = std::ranges::count(examples.y.storage(), 1.0F);
  if (s.names.size() == 2) sections["data"]["in_group"] = s.count(1);
  sections["data"]["positive_decision"] = decided.names[1];
  sections["results"].push_back({{"name", "decisions"},
                                 {"accuracy", a.accuracy},
                                 {"discrimination", a.discrimination},
                                 {"delta", a.delta(t)},
                                 {"equalized_odds_gap", labelled ? a.equalized_odds_gap : NAN},
                                 {"collapsed", a.collapsed}});
  sections["intervals"].push_back(commands::interval_row("decisions", a));
  sections["groups"] = commands::group_rows(a, s.names);
  run.report.notes.push_back(commands::parity_verdict(a));
  if (s.names.size() > 2) {
    run.report.notes.emplace_back(
        "With more than two groups, a gap is the highest rate minus the lowest. Picking "
        "the extremes makes chance gaps wider than the interval allows for.");
  }
  if (a.collapsed) run.warn("the decisions have collapsed: everyone gets the same one");
  run.report.add_plots("rates.svg", "One dot for each group. Equation 1 asks that they be level.",
                       {rates(a)});
  run.finish();
}

}  // namespace

int main(int argc, char** argv) {
  return cli::run_program(
      argc, argv, "discrimination",
      {{"", "Measures how accurate and how unequal any model's decisions are.",
        "discrimination loans.csv --decision granted --label repaid --sensitive age --group '>25'",
        measure}});
}
