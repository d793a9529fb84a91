#include "support/guarantee/privacy_report.hpp"

#include <fmt/format.h>

#include <numeric>

#include "support/guarantee/budget.hpp"
#include "support/guarantee/wording.hpp"

namespace pate {

using report::Series;

report::Plot cost_plot(const privacy::Accountant& accountant) {
  Series independent{"data-independent"},
      dependent{"data-dependent (secret)", report::Mark::dashes};
  const std::size_t all = accountant.queries();
  // Points a tenth apart are evenly spaced on the logarithmic axis.
  autodiff::Indices counts{1};
  while (counts.back() < all) counts.push_back(std::min(counts.back() * 11 / 10 + 1, all));
  for (const std::size_t queries : counts) {
    const double spent = accountant.best_after(queries);
    independent.add(queries, spent);
    dependent.add(queries, std::min(spent, accountant.dependent_epsilon_after(queries)));
  }
  return {"What the queries cost", "queries", "ε", {independent, dependent}, true, true};
}

// A bound that was still falling at the last order may be far too large.
static void note_last_order(report::Report& report, const privacy::Accountant& accountant) {
  const bool independent = accountant.independent().order == accountant.last_order();
  const bool dependent = accountant.dependent().order == accountant.last_order();
  if (!independent && !dependent) return;
  std::string note = fmt::format(
      "For {}, the best order was the last one tried, {:g}. Higher orders may give less: see "
      "--moments in 'pate epsilon'.",
      independent && dependent ? "both Rényi bounds"
      : independent            ? "the data-independent Rényi bound"
                               : "the data-dependent bound",
      accountant.last_order());
  if (const auto* laplace = std::get_if<privacy::LnMax>(&accountant.mechanism())) {
    const double sum = 2 * laplace->gamma * accountant.queries();
    if (sum < accountant.independent().epsilon)
      note += fmt::format(" Plain addition gives ε = {:.4g}, with δ = 0.", sum);
  }
  report.notes.push_back(note);
}

void report_privacy(report::Report& report, const privacy::Accountant& accountant) {
  const double independent = accountant.best_after(accountant.queries());
  const privacy::Bound secret = accountant.dependent();
  const double dependent = std::min(secret.epsilon, independent);
  report::Json epsilons = {{"epsilon_independent", independent},
                           {"epsilon_renyi", accountant.independent().epsilon}};
  const std::optional<double> exact = accountant.exact_after(accountant.queries());
  if (exact) epsilons["epsilon_exact"] = *exact;
  epsilons["epsilon_dependent"] = dependent;
  report_epsilon(report, epsilons, accountant.delta(), accountant.queries());
  report.details["orders"] = {{"independent", accountant.independent().order},
                              {"dependent", secret.order}};
  report.notes.push_back(fmt::format(
      "The guarantee to publish is {}ε = {:.4f} at δ = {:g}{}. The data-dependent ε, {:.4f}, comes "
      "from the teachers' votes and is itself a secret, as are the votes and so this report.",
      exact ? "the exact " : "", independent, accountant.delta(),
      independent > meaningless_epsilon ? ", which is no meaningful privacy" : "", dependent));
  note_last_order(report, accountant);
}

report::Plot agreement_plot(const privacy::Votes& votes) {
  constexpr std::size_t bins = 20;
  Series bars{"", report::Mark::bars};
  for (std::size_t bin = 0; bin < bins; ++bin) bars.add((bin + 0.5) / bins, 0);
  for (const privacy::Histogram& h : votes) {
    const std::size_t teachers = std::accumulate(h.begin(), h.end(), std::size_t{0});
    ++bars.y[std::min(bins * h[privacy::plurality(h)] / teachers, bins - 1)];
  }
  return {"The teachers' agreement", "share of teachers behind the winner", "queries", {bars}};
}

}  // namespace pate
