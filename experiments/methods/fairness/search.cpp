#include "methods/fairness/search.hpp"

namespace fairness {

// The paper gives no step count. This keeps a search of 1,000 runs to minutes.
constexpr std::size_t search_steps = 6000;

static std::size_t between(std::size_t low, std::size_t high, Rng& rng) {
  return low + rng.below(high - low + 1);
}

// [priors]
// The ranges are those of section 5.1.2. Each run is scored once, at its end.
AlfrOptions draw_alfr(Rng rng) {
  AlfrOptions options{.alpha = 0.05, .steps = search_steps, .selection{.checkpoints = 1}};
  options.beta = rng.uniform(0, 50);
  options.gamma = rng.uniform(0, 10);
  options.layers = between(1, 3, rng);
  options.units = between(1, 100, rng);
  options.code = options.units;
  options.adversary_layers = between(1, 3, rng);
  return options;
}

LfrOptions draw_lfr(Rng rng) {
  LfrOptions options{.alpha = 0.05, .selection{.checkpoints = 1}};
  options.beta = rng.uniform(0, 50);
  options.gamma = rng.uniform(0, 10);
  options.prototypes = between(5, 50, rng);
  return options;
}
// [/priors]

// The same steps and minibatches as ALFR gets.
LfrOptions draw_lfr_with_defaults(Rng rng) {
  LfrOptions options = draw_lfr(rng);
  options.adam_defaults = true;
  options.steps = search_steps;
  options.batch = AlfrOptions().batch;
  return options;
}

// [winners]
std::vector<Scores> winners(const Search& search, double t) {
  std::vector<Scores> scores;
  for (const std::vector<TrialResult>& runs : search) {
    const TrialResult* best = nullptr;
    for (const TrialResult& run : runs) {
      if (run.failed) continue;
      if (best == nullptr || run.validation.delta(t) > best->validation.delta(t)) best = &run;
    }
    if (best == nullptr) {
      throw std::runtime_error("every run of a split diverged; try more of them");
    }
    scores.push_back(best->test);
  }
  return scores;
}
// [/winners]

Scores mean_scores(const std::vector<Scores>& splits) {
  Scores mean{.collapsed = true};
  for (const Scores& scores : splits) {
    mean.accuracy += scores.accuracy / splits.size();
    mean.discrimination += scores.discrimination / splits.size();
    mean.collapsed = mean.collapsed && scores.collapsed;
  }
  return mean;
}

// [paired]
PairedDifference compare(const Search& a, const Search& b, double t) {
  const std::vector<Scores> of_a = winners(a, t);
  const std::vector<Scores> of_b = winners(b, t);
  std::vector<double> differences;
  for (std::size_t split = 0; split < of_a.size(); ++split) {
    differences.push_back(of_a[split].delta(t) - of_b.at(split).delta(t));
  }
  if (differences.size() < 2) return {stats::mean(differences), std::nullopt};
  return {stats::mean(differences), stats::mean_interval(differences)};
}
// [/paired]

}  // namespace fairness
