#include "sec4.1_minimax/report.hpp"

#include <fmt/format.h>

#include <numeric>

namespace minimax {
namespace {

using report::Plot;
using report::Series;

Plot scatter(const std::string& title, const Examples& points) {
  Plot plot{title,
            "first coordinate",
            "second coordinate",
            {{"S = 0", report::Mark::cloud}, {"S = 1", report::Mark::cloud}}};
  for (std::size_t i = 0; i < 600; ++i) {
    plot.series[points.s.flat(i) == 1].add(points.x(i, 0), points.x(i, 1));
  }
  // Points that draw nothing give every panel the same axes.
  plot.series.push_back({"", report::Mark::dots, {}, {-3, 3}, {NAN, NAN}});
  plot.series.push_back({"", report::Mark::dots, {}, {NAN, NAN}, {-2, 2}});
  return plot;
}

Series adversary_curve(const std::string& name, const std::vector<Terms>& history) {
  Series series{name};
  const std::size_t span = history.size() / 100 + 1;
  for (std::size_t end = span; end <= history.size(); end += span) {
    double accuracy = 0;
    for (std::size_t i = end - span; i < end; ++i) accuracy += history[i].adversary_accuracy / span;
    series.add(end, accuracy);
  }
  return series;
}

std::string verdict(bool gated, double accuracy, double auc, double raw_auc, std::size_t group) {
  const bool found = auc > 0.5 + stats::auc_luck(group, group);
  return fmt::format(
      "{} Its adversary ends {:.0f}% right. {}: the best AUC is {:.2f}, against {:.2f} before and "
      "0.50 for guessing.",
      gated
          ? "gated: The adversary waits while over 90% right, and the actor while it is under 60%."
          : "strict: The adversary and the actor take one step each, in turn.",
      100 * accuracy,
      found ? "Fresh auditors can still tell the groups apart"
            : "No fresh auditor could tell the groups apart, which is evidence and not proof",
      auc, raw_auc);
}

}  // namespace

void report_toy(report::Report& report, const Outcome& outcome, const Audits& audits) {
  const fairness::Split& before = outcome.before;
  const std::size_t rows = before.train.size() + before.validation.size() + before.test.size();
  report.describe_data("two crescents", true, rows, {{"features", 2}});

  report::Json table;
  std::vector<Plot> panels{scatter("Before", before.test),
                           {"The adversary", "actor updates", "its accuracy"}};
  for (std::size_t i = 0; i < outcome.schedules.size(); ++i) {
    const auto& [gated, history, after] = outcome.schedules[i];
    const std::string name = gated ? "gated" : "strict";
    Series curve = adversary_curve(name, history);
    const Tensor moved = xt::square(after.test.x - before.test.x);
    table.push_back(
        {{"name", name},
         {"reconstruction", std::accumulate(moved.begin(), moved.end(), 0.0) / before.test.size()},
         {"adversary_accuracy", curve.y.back()},
         {"audit_auc", audits.after[i]},
         {"raw_audit_auc", audits.before}});
    report.notes.push_back(
        verdict(gated, curve.y.back(), audits.after[i], audits.before, before.test.size() / 2));
    curve.colour = 2 + i;  // The first two colours are the groups'.
    panels[1].series.push_back(curve);
    panels.push_back(scatter("After, " + name, after.test));
  }
  report.sections["results"] = table;
  report.add_plots("minimax.svg", "Test points before and after, and the game.", panels, 2);
  report.summary = {
      "Section 4.1: an actor moves points in a plane as little as will hide their group from an "
      "adversary. They take strict turns, or wait at section 4.4's gate.",
      table,
      {fmt::format("Fresh auditors tell the groups apart with an AUC of {:.2f} before the game, "
                   "{:.2f} after strict turns and {:.2f} with the gate.",
                   audits.before, audits.after[0], audits.after[1]),
       "Guessing gives 0.50.",
       "The price is 'reconstruction', the mean squared distance that a point has moved."}};
}

}  // namespace minimax
