// Section 4 on a toy that can be drawn: two groups of points, before and after the game.
#include "cli/run.hpp"
#include "cli/threads.hpp"
#include "fairness/audit.hpp"
#include "fairness/toy.hpp"

namespace {

using namespace fairness;
using report::Plot;
using report::Series;

Plot scatter(const std::string& title, const Examples& points) {
  Plot plot{title,
            "first coordinate",
            "second coordinate",
            {{"S = 0", report::Mark::cloud}, {"S = 1", report::Mark::cloud}}};
  for (std::size_t i = 0; i < 600; ++i)
    plot.series[points.s.flat(i) == 1].add(points.x(i, 0), points.x(i, 1));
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

void experiment(cli::Run& run) {
  std::size_t steps = 4000;
  run.flags.count("--steps", steps, {1, 10'000'000}, "The actor's updates");
  run.start();

  const Rng rng = run.rng();
  const Split before{toy_points(4000, rng.stream("train")),
                     toy_points(1000, rng.stream("validation")),
                     toy_points(2000, rng.stream("test"))};
  const std::vector<std::string> schedules{"strict", "gated"};
  std::vector<std::vector<Terms>> histories(2);
  std::vector<Split> after(2, before);
  std::vector<double> aucs(2);
  cli::Progress progress = run.progress("training", 2 * steps);
  cli::in_parallel(2, run.threads, [&](std::size_t i) {
    const ToyRun toy =
        train_toy(before.train, steps, schedules[i] == "gated", rng, progress.ticker());
    for (Examples* part : {&after[i].train, &after[i].validation, &after[i].test})
      part->x = toy.censor(part->x);
    histories[i] = toy.history;
    aucs[i] = strongest_auc(audit(after[i], rng.stream("audit")));
  });
  const double raw_auc = strongest_auc(audit(before, rng.stream("audit")));

  run.report.sections["data"] = {
      {"name", "two crescents"}, {"generated", true}, {"rows", 7000}, {"features", 2}};
  std::vector<Plot> panels{scatter("Before", before.test),
                           {"The adversary", "actor updates", "its accuracy"}};
  for (std::size_t i = 0; i < 2; ++i) {
    const Series curve = adversary_curve(schedules[i], histories[i]);
    const Tensor moved = xt::square(after[i].test.x - before.test.x);
    run.report.sections["results"].push_back(
        {{"name", schedules[i]},
         {"reconstruction", std::accumulate(moved.begin(), moved.end(), 0.0) / before.test.size()},
         {"adversary_accuracy", curve.y.back()},
         {"audit_auc", aucs[i]},
         {"raw_audit_auc", raw_auc}});
    panels[1].series.push_back(curve);
    panels[1].series.back().colour = 2 + i;
    panels.push_back(scatter("After, " + schedules[i], after[i].test));
  }
  run.report.add_plots("minimax.svg",
                       "Test points before and after censoring, under each schedule.", panels, 2);
  run.finish();
}

}  // namespace

int main(int argc, char** argv) {
  return cli::run_program(
      argc, argv, "minimax",
      {{"", "Plays the paper's game on points in a plane.", "minimax --steps 200", experiment}});
}
