#include "sec4.5_alfr/search.hpp"

#include "support/cli/threads.hpp"
#include "support/io/errors.hpp"

namespace alfr {

using namespace fairness;
using namespace tables;

bool search_within(cli::Run& run, Entry& entry, double limit) {
  std::vector<Settings> candidates;
  // Mostly below the usual β: a loose limit needs less censoring.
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
    const Scores& scores = trained[i].kept.validation;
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
  const Scores& scores = trained[best].kept.validation;
  return !scores.collapsed && scores.discrimination <= limit;
}

void report_limit(cli::Run& run, const Entry& entry, double limit) {
  const double validation = entry.trained.value().kept.validation.discrimination,
               test = judged(entry.test, entry.settings.goal).discrimination;
  const std::string held = fmt::format(
      "--max-discrimination {} held on the validation rows ({:.3f})", limit, validation);
  if (test <= limit)
    return run.report.notes.push_back(
        fmt::format("{}, and on the test rows ({:.3f}).", held, test));
  run.warn(fmt::format("{}, but not on the test rows ({:.3f})", held, test));
  run.report.notes.push_back(
      fmt::format("{}, but not on the test rows ({:.3f}). The model was chosen on the first, so "
                  "trust the second.",
                  held, test));
}

void finish_with_no_model(cli::Run& run, double limit) {
  const std::string cause = fmt::format(
      "no model that makes real decisions is within discrimination {} on the validation rows, so "
      "none was saved; raise --max-discrimination or add rows",
      limit);
  run.report.notes.push_back("The search failed: " + cause + ". The row above is the closest.");
  run.report.headlines = {
      {"Usable", false, "No model was saved. Raise --max-discrimination, or add rows."},
      {"Fair", false, fmt::format("No candidate kept its gap within {:.1f} points.", 100 * limit)},
      {"Safe to publish", false, "There is no model, and this report is not private."}};
  run.finish_failed();
  io::fail("{}", cause);
}

}  // namespace alfr
