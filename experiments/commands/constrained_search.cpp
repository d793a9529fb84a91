#include "commands/constrained_search.hpp"

#include "cli/threads.hpp"

namespace commands {

using fairness::Settings;
using fairness::Trained;

bool search_within(cli::Run& run, Entry& entry, double limit) {
  std::vector<Settings> candidates;
  for (const double beta_factor : {2.0, 1.0, 1 / 4.0, 1 / 16.0, 1 / 64.0}) {
    // Validation rows are noisy, so some candidates aim well inside the limit.
    for (const double aim : {limit, limit / 3}) {
      Settings& settings = candidates.emplace_back(entry.settings);
      settings.beta *= beta_factor;
      settings.max_discrimination = aim;
    }
  }
  std::vector<Trained> trained(candidates.size());
  cli::Progress progress = run.progress("searching", candidates.size() * entry.settings.steps);
  cli::in_parallel(candidates.size(), run.threads, [&](std::size_t i) {
    trained[i] = entry.method(candidates[i], {entry.rows->train, entry.rows->validation,
                                              run.rng().stream("candidate", i), progress.ticker()});
  });

  const Settings goal{.max_discrimination = limit};
  std::size_t best = 0;
  for (std::size_t i = 1; i < trained.size(); ++i) {
    if (better(trained[i].kept.validation, trained[best].kept.validation, goal)) best = i;
  }
  report::Series tried{"candidates", report::Mark::dots}, chosen{"chosen", report::Mark::dots};
  for (std::size_t i = 0; i < trained.size(); ++i) {
    const fairness::Scores& scores = trained[i].kept.validation;
    run.report.sections["search"].push_back({{"beta", candidates[i].beta},
                                             {"validation_accuracy", scores.accuracy},
                                             {"validation_discrimination", scores.discrimination},
                                             {"collapsed", scores.collapsed},
                                             {"chosen", i == best}});
    (i == best ? chosen : tried).add(scores.discrimination, scores.accuracy);
  }
  const auto [low, high] = std::ranges::minmax(tried.y);
  const report::Series line{"limit",
                            report::Mark::dashes,
                            report::gray,
                            {limit, limit},
                            {std::min(low, chosen.y[0]), std::max(high, chosen.y[0])}};
  run.report.add_plots(
      "search.svg", "Every candidate of the search, on validation rows.",
      {{"The search", "validation discrimination", "validation accuracy", {tried, chosen, line}}});

  entry.settings = candidates[best];
  entry.trained = trained[best];
  const fairness::Scores& scores = trained[best].kept.validation;
  return !scores.collapsed && scores.discrimination <= limit;
}

}  // namespace commands
