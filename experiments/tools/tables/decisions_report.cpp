#include "tools/tables/decisions_report.hpp"

#include <fmt/format.h>

#include "beyond/criteria/disparity.hpp"

namespace tables {

using fairness::Assessment;
using fairness::GroupTallies;
using report::Json;

void report_intervals(report::Report& report, const std::string& name, const Assessment& a) {
  report.sections["intervals"].push_back(
      {{"name", name},
       {"accuracy_95", {a.accuracy_interval.low, a.accuracy_interval.high}},
       {"discrimination_95", {a.discrimination_interval.low, a.discrimination_interval.high}},
       {"discrimination_by_chance", a.chance_discrimination}});
}

void report_groups(report::Report& report, const std::string& name, const Assessment& a,
                   const Subject& subject, const Json& first) {
  const fairness::Disparity decisions = disparity_of(a, &GroupTallies::accepted);
  report.scientific.emplace("gaps", "p_value");
  report.sections["gaps"].push_back({{"name", name},
                                     {"rate_ratio", decisions.ratio},
                                     {"p_value", decisions.p_value},
                                     {"true_positive_gap", a.true_positive_gap},
                                     {"false_positive_gap", a.false_positive_gap}});
  for (std::size_t g = 0; g < a.groups.size(); ++g) {
    const GroupTallies& group = a.groups[g];
    Json row = first;
    row.update({{"group", subject.groups.at(g)},
                {"rows", group.accepted.rows},
                {"small", group.accepted.rows < subject.min_group},
                {"positive_rate", group.accepted.rate()},
                {"accuracy", group.correct.rate()},
                {"true_positive_rate", group.true_positive.rate()},
                {"false_positive_rate", group.false_positive.rate()}});
    report.sections["groups"].push_back(row);
  }
}

// Three groups a panel leave room for their names.
void plot_rates(report::Report& report, const std::string& whose, const Assessment& a,
                const Subject& subject) {
  using report::Mark;
  std::vector<report::Plot> panels;
  for (std::size_t g = 0; g < a.groups.size(); ++g) {
    const stats::WeightedTally& accepted = a.groups[g].accepted;
    if (accepted.rows == 0) continue;
    if (panels.empty() || panels.back().x_names.size() == 3) {
      // The last series draws nothing, and gives every panel the same scale.
      panels.push_back({"Positive decisions by " + subject.sensitive,
                        "",
                        "share of the group",
                        {{"", Mark::dots},
                         {"", Mark::dots, report::gray},
                         {"", Mark::dots, {}, {NAN, NAN}, {0, 1}}}});
    }
    const bool small = accepted.rows < subject.min_group;
    report::Series& dots = panels.back().series[small];
    if (small) dots.name = fmt::format("under {} rows", subject.min_group);
    const stats::Interval interval =
        stats::share_interval(accepted.rate(), accepted.effective().rows);
    dots.add(panels.back().x_names.size(), accepted.rate());
    dots.low.push_back(interval.low);
    dots.high.push_back(interval.high);
    panels.back().x_names.push_back(subject.groups.at(g));
  }
  report.add_plots("rates.svg",
                   whose +
                       ", with 95% intervals. Equal treatment of the groups, as discrimination "
                       "measures it, puts the dots level.",
                   panels);
}

void add_verdicts(report::Report& report, const std::string& lead,
                  const std::vector<std::string>& verdicts) {
  for (const std::string& verdict : verdicts) {
    if (!verdict.empty()) report.notes.push_back(lead + verdict);
  }
}

}  // namespace tables
