#include "support/guarantee/wording.hpp"

#include <cmath>

#include "support/guarantee/budget.hpp"

namespace pate {

void report_epsilon(report::Report& report, const report::Json& epsilons, double delta,
                    std::optional<std::size_t> queries) {
  if (delta < 1e-3) report.scientific.emplace("privacy", "delta");
  report.sections["privacy"] = epsilons;
  report.sections["privacy"]["delta"] = delta;
  if (queries) report.sections["privacy"]["queries"] = *queries;
}

std::string meaning_of(double epsilon, double delta) {
  const std::string factor = epsilon > meaningless_epsilon
                                 ? "a factor so vast that this is no meaningful privacy"
                                 : fmt::format("a factor of {:.2f}", std::exp(epsilon));
  return fmt::format(
      "ε limits how much one person can change the chance of any result, here to {}. δ is "
      "the small chance that is allowed on top of that limit, here {:g}.",
      factor, delta);
}

std::string seeded_experiment(double epsilon, double delta) {
  return fmt::format(
      "The recipe has ε = {:.4f} at δ = {:g}. {} This run's noise was seeded, so that it repeats, "
      "and it protects nothing.",
      epsilon, delta, meaning_of(epsilon, delta));
}

void report_seeded_noise(report::Report& report, const privacy::GaussianNoise& noise,
                         double delta) {
  const double epsilon = noise.epsilon(delta);
  report_epsilon(report, {{"epsilon_independent", epsilon}, {"epsilon_exact", epsilon}}, delta,
                 noise.releases);
  report.notes.push_back(seeded_experiment(epsilon, delta));
}

}  // namespace pate
