#include "fairness/training.hpp"

namespace fairness {

// A collapsed model has a fine delta, but it is chosen only if there is nothing else.
static bool better(const Scores& a, const Scores& b, double t) {
  return a.collapsed != b.collapsed ? b.collapsed : a.delta(t) > b.delta(t);
}

Trained train(const Settings& settings, const Task& task, const std::function<Terms(double)>& step,
              const std::function<Censor()>& snapshot) {
  if (settings.steps == 0 || settings.checkpoints == 0) {
    throw std::invalid_argument("training needs at least one step and one checkpoint");
  }
  // Without the γ term the predictor is untrained, and its scores say nothing.
  const bool choose = settings.keep_best && settings.gamma > 0;
  const std::size_t checkpoints = std::min(settings.checkpoints, settings.steps);
  Trained trained{};
  for (std::size_t k = 1, done = 0; k <= checkpoints; ++k) {
    const std::size_t count = k * settings.steps / checkpoints - done;
    Terms mean{.adversary_accuracy = 0};
    for (std::size_t i = 0; i < count; ++i, task.tick()) {
      const Terms terms = step(static_cast<double>(done++) / settings.steps);
      mean.C += terms.C / count;
      mean.D += terms.D / count;
      mean.E += terms.E / count;
      mean.adversary_accuracy += terms.adversary_accuracy / count;
    }
    // [selection]
    Censor censor = snapshot();
    const Scores scores = assess(censor.decisions(task.validation.x), task.validation);
    trained.curve.push_back({done, mean, scores});
    if (k == 1 || !choose || better(scores, trained.kept.validation, settings.t)) {
      trained.censor = std::move(censor);
      trained.kept = trained.curve.back();
    }
    // [/selection]
  }
  return trained;
}

Indices widths(std::size_t first, std::size_t hidden, std::size_t units, std::size_t last) {
  Indices all(hidden + 2, units);
  all.front() = first;
  all.back() = last;
  return all;
}

}  // namespace fairness
