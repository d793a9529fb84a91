// Section 5.1.2: a random search for each method, then a paired comparison of the winners.
#pragma once

#include <optional>

#include "methods/fairness/alfr.hpp"
#include "methods/fairness/lfr.hpp"

namespace fairness {

// One draw from the paper's priors. The paper gives no step count or batch size.
AlfrOptions draw_alfr(Rng rng);
LfrOptions draw_lfr(Rng rng);
LfrOptions draw_lfr_with_defaults(Rng rng);

struct TrialResult {
  double beta = 0, gamma = 0;
  bool failed = false;  // Its loss stopped being a number.
  Scores validation{}, test{};
};
// Trains with either method's options, and scores the model on the validation and the test rows.
template <class Options>
TrialResult run_once(const Options& options, const Split& split, const Rng& rng) {
  TrialResult run{.beta = options.beta, .gamma = options.gamma};
  try {
    const Trained trained = train(options, {split.train, split.validation, rng});
    run.validation = trained.kept.validation;
    run.test = assess(trained.censor.decisions(split.test.x), split.test);
  } catch (const game::Diverged&) {
    run.failed = true;
  }
  return run;
}

using Search = std::vector<std::vector<TrialResult>>;  // [split][configuration]

// For each split, the test scores of the run with the best validation delta.
std::vector<Scores> winners(const Search& search, double t);
Scores mean_scores(const std::vector<Scores>& splits);

struct PairedDifference {
  double mean;
  std::optional<stats::Interval> interval;  // Student's 95%; none for a single split.
};
// The delta of a's winners minus that of b's.
PairedDifference compare(const Search& a, const Search& b, double t);

}  // namespace fairness
