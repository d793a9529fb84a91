// Section 4.1's toy, and then our audit of the points before and after.
#include "beyond/audit/audit.hpp"
#include "sec4.1_minimax/report.hpp"
#include "support/cli/threads.hpp"

static void experiment(cli::Run& run) {
  std::size_t steps = 4000;
  run.flags.count("--steps", steps, {1, 10'000'000}, "The actor's updates");
  run.start();

  const minimax::Outcome outcome = minimax::experiment(run, steps);

  const auto best_auc = [&](const fairness::Split& points) {
    return strongest_auc(audit(points, run.rng().stream("audit")));
  };
  minimax::Audits audits{best_auc(outcome.before), std::vector<double>(outcome.schedules.size())};
  cli::in_parallel(audits.after.size(), run.threads,
                   [&](std::size_t i) { audits.after[i] = best_auc(outcome.schedules[i].after); });

  report_toy(run.report, outcome, audits);
  run.finish();
}

int main(int argc, char** argv) {
  return cli::run_program(
      argc, argv, "minimax",
      {{"", "Plays the paper's game on points in a plane.", "minimax --steps 200", experiment}});
}
