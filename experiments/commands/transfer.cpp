#include "commands/transfer.hpp"

namespace commands {

using namespace fairness;

void report_transfer(cli::Run& run, const Contest& contest, const Split& second_labels) {
  const auto add = [&](const std::string& name, const Assessment& a) {
    run.report.sections["transfer"].push_back(
        {{"name", name}, {"accuracy", a.accuracy}, {"discrimination", a.discrimination}});
  };
  const auto learn_from = [&](const Split& features) {
    return reuse({second_labels.train.with_x(features.train.x),
                  second_labels.validation.with_x(features.validation.x),
                  second_labels.test.with_x(features.test.x)},
                 run.rng().stream("transfer"));
  };
  const Examples& test = second_labels.test;
  add("majority", assess(majority_decisions(second_labels.train, test.size()), test));
  add("raw features", learn_from(*contest.raw));
  for (const Entry& entry : contest.entries) {
    const Censor& censor = entry.trained.value().censor;
    add(entry.name, learn_from(censor.release(*entry.rows, run.rng().stream("release"))));
  }
}

}  // namespace commands
