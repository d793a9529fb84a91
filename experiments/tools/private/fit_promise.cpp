#include "tools/private/fit_promise.hpp"

#include <fmt/format.h>

#include "support/guarantee/budget.hpp"
#include "support/guarantee/wording.hpp"
#include "support/io/text.hpp"

namespace pate {

using std::size_t;

double Promise::epsilon_after(size_t releases) const {
  privacy::GaussianNoise part = noise;
  part.releases = releases;
  return count_epsilon + part.epsilon(delta);
}

static std::string neighbours_of(const Promise& promise) {
  if (promise.person.empty()) return "any one private row replaced";
  return "all the lines of any one " + io::quoted(promise.person) + " added, removed or changed";
}

void report_promise(cli::Run& run, const Promise& promise) {
  const bool seeded = run.flags.given("--seed");
  run.report.sections["mechanism"]["seeded"] = seeded;
  run.report.notes.push_back(
      seeded ? "The noise was seeded, so this run makes no promise of privacy: whoever knows or "
               "guesses the seed can take the noise off. The figures are those that it would have "
               "with no seed."
             : fmt::format("The model and this report have ε = {:.4f} at δ = {:g} for {}. Each "
                           "further fit on the same private rows spends its own ε on top.",
                           promise.epsilon(), promise.delta, neighbours_of(promise)));
  run.report.notes.push_back(meaning_of(promise.epsilon(), promise.delta));

  report::Series cost{"data-independent"};
  constexpr size_t points = 50;
  for (size_t i = 1; i <= points; ++i) {
    const size_t releases = std::max<size_t>(i * promise.noise.releases / points, 1);
    cost.add(releases, promise.epsilon_after(releases));
  }
  run.report.add_plots("privacy.svg",
                       "The budget as it was spent. A query is one vote, or one step.",
                       {{"What the queries cost", "queries", "ε", {cost}}});
}

report::Headline safe_to_publish(const Promise& promise) {
  const std::string question = "Safe to publish";
  const std::string epsilon = fmt::format("ε = {:.4g}", promise.epsilon());
  if (!promise.holes.empty()) {
    return {question, false, fmt::format("Do not rely on its {}. {}", epsilon, promise.holes[0])};
  }
  // A convention: past it, one person may change the odds of a result over 22,000-fold.
  constexpr double weak_epsilon = 10;
  if (promise.epsilon() > weak_epsilon) {
    return {question, false,
            fmt::format("Its {} promises little. Fit with an --epsilon of {} or less.", epsilon,
                        weak_epsilon)};
  }
  return {question, true,
          fmt::format("The model and this report have {} at δ = {:g} for {}. {}", epsilon,
                      promise.delta, neighbours_of(promise),
                      promise.person.empty()
                          ? "Publish this folder if each person has one line; if not, fit with "
                            "--person COL."
                          : "Publish this folder, and nothing else from the run.")};
}

}  // namespace pate
