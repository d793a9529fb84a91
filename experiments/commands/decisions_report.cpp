#include "commands/decisions_report.hpp"

#include "commands/verdicts.hpp"

namespace commands {

using cli::Json;
using fairness::Assessment;

Json interval_row(const std::string& name, const Assessment& a) {
  return {{"name", name},
          {"accuracy_95", {a.accuracy_interval.low, a.accuracy_interval.high}},
          {"discrimination_95", {a.discrimination_interval.low, a.discrimination_interval.high}},
          {"discrimination_by_chance", a.chance_discrimination}};
}

Json group_rows(const Assessment& assessment, const std::vector<std::string>& names,
                const Json& first) {
  Json rows = Json::array();
  for (std::size_t g = 0; g < assessment.groups.size(); ++g) {
    const fairness::GroupTallies& group = assessment.groups[g];
    Json row = first;
    row.update({{"group", names.at(g)},
                {"rows", group.accepted.rows},
                {"positive_rate", group.accepted.rate()},
                {"accuracy", group.correct.rate()},
                {"true_positive_rate", group.true_positive.rate()},
                {"false_positive_rate", group.false_positive.rate()}});
    rows.push_back(row);
  }
  return rows;
}

static report::Plot rates(const Assessment& a) {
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

void report_groups(cli::Run& run, const Assessment& a, const std::vector<std::string>& names) {
  run.report.sections["intervals"].push_back(interval_row("decisions", a));
  run.report.sections["groups"] = group_rows(a, names);
  run.report.notes.push_back(parity_verdict(a));
  if (names.size() > 2) {
    run.report.notes.emplace_back(
        "With more than two groups, a gap is the highest rate minus the lowest. Picking the "
        "extremes makes chance gaps wider than the interval allows for.");
  }
  if (a.collapsed) run.warn("the decisions have collapsed: everyone gets the same one");
  run.report.add_plots("rates.svg", "One dot for each group. Equation 1 asks that they be level.",
                       {rates(a)});
}

}  // namespace commands
