#include "pate_commands/privacy_report.hpp"

#include <fmt/format.h>

#include <numeric>

namespace commands {

using report::Series;

report::Plot report_privacy(cli::Run& run, privacy::Accountant accountant,
                            const privacy::Votes& asked) {
  Series independent{"data-independent"}, dependent{"data-dependent (private)"};
  for (std::size_t next_point = 1; const privacy::Histogram& votes : asked) {
    accountant.charge(votes);
    const std::size_t queries = accountant.queries();
    if (queries < next_point && queries < asked.size()) continue;
    next_point = queries + queries / 10 + 1;
    independent.add(queries, accountant.independent().epsilon);
    dependent.add(queries, accountant.dependent().epsilon);
  }
  const privacy::Bound published = accountant.independent(), secret = accountant.dependent();
  run.report.sections["privacy"] = {{"epsilon_independent", published.epsilon},
                                    {"epsilon_dependent", secret.epsilon},
                                    {"delta", accountant.delta()},
                                    {"queries", accountant.queries()}};
  run.report.details["orders"] = {{"independent", published.order}, {"dependent", secret.order}};
  run.report.notes.push_back(fmt::format(
      "The guarantee to publish is ε = {:.4f} at δ = {:g}{}. The data-dependent ε, {:.4f}, comes "
      "from the teachers' votes and is itself private, as are the votes and so this report.",
      published.epsilon, accountant.delta(),
      published.epsilon > 20 ? ", which is no meaningful privacy" : "", secret.epsilon));
  return {"What the queries cost", "queries", "ε", {independent, dependent}, true, true};
}

void report_plan(cli::Run& run, const privacy::TablePlan& plan,
                 const privacy::Accountant& accountant) {
  const double epsilon = accountant.independent().epsilon;
  run.report.sections["privacy"] = {{"epsilon_independent", epsilon},
                                    {"delta", accountant.delta()},
                                    {"queries", accountant.queries()}};
  run.report.sections["mechanism"] = {
      {"name", "gnmax"}, {"teachers", plan.teachers}, {"sigma", plan.sigma}};
  run.report.notes.push_back(
      fmt::format("The model and this report have ε = {:.4f} at δ = {:g} for any one private row "
                  "replaced. Each further fit on the same private rows spends its own ε on top.",
                  epsilon, accountant.delta()));
  if (plan.sigma > plan.teachers / 2.0) {
    run.warn(
        "the noise is large beside the number of teachers, so the student may learn little; that "
        "takes more private rows or a larger --epsilon");
  }
  Series cost{"data-independent"};
  for (std::size_t i = 1; i <= 50; ++i) {
    const std::size_t queries = std::max<std::size_t>(i * plan.queries / 50, 1);
    cost.add(queries, accountant.independent_after(queries).epsilon);
  }
  run.report.add_plots("privacy.svg", "The budget as it was spent.",
                       {{"What the queries cost", "queries", "ε", {cost}}});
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

}  // namespace commands
