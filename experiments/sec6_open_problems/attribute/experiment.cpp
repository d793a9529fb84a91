#include "sec6_open_problems/attribute/experiment.hpp"

#include "sec6_open_problems/attribute/report.hpp"
#include "support/cli/threads.hpp"

namespace attribute {

using photos::Grouped;
using photos::TwoGroups;
using std::size_t;

size_t experiment(cli::Run& run, const Options& options) {
  // The paper asks whether an attribute of the whole picture, such as gender, can be removed. S is
  // a picture's group. The paper gives no method; we make each picture 100 principal components.
  const TwoGroups data = options.with.empty()
                             ? photos::load_two_groups(run, options.dataset)
                             : photos::read_two_groups(run, options.with, options.without);
  const Components components(data.train.pictures);
  const Examples train = examples(components.of(data.train.pictures), data.train.groups);

  // Three ways to take S out of a row, set up in attribute.cpp: a linear projection, the paper's
  // game (sec4.5_alfr), and our noisy code (beyond/noisy_code), which the report calls `strong`.
  // With no Y, there is nothing to validate on.
  const Rng rng = run.rng();
  cli::Progress progress = run.progress("training", 2 * options.steps + 4 * options.audit_steps);
  const Task task{train, train, rng, progress.ticker()};
  const RowEraser linear = linear_eraser(train);
  const RowEraser paper = paper_eraser(task, options.steps);
  const NoisyCodeEraser noisy_code = noisy_code_eraser(task, options.steps);

  // Each one's rows are drawn as pictures again.
  const auto erased_by = [&](const RowEraser& erase) {
    TwoGroups outputs = data;
    Rng noise = rng.stream("noise");
    for (Grouped* part : {&outputs.train, &outputs.auditors, &outputs.test}) {
      part->pictures = components.drawn(erase(components.of(part->pictures), noise));
    }
    return outputs;
  };
  const std::array names{"untouched", "linear", "paper", "strong"};
  const std::array outputs{data, erased_by(linear), erased_by(paper), erased_by(noisy_code)};

  // Fresh auditors (auditors.cpp) see those pictures and nothing else, and look for S.
  std::vector<Outcome> outcomes(outputs.size());
  cli::in_parallel(outputs.size(), run.threads, [&](size_t i) {
    outcomes[i] = {names[i], outputs[i].test.pictures,
                   audit_pictures(outputs[i], components, options.audit_steps, rng.stream("audit"),
                                  task.tick)};
  });

  // The noisy code's decoder is told S, so it can also draw a face as if it were of either group.
  std::array<Pictures, 2> as_group;
  for (const size_t s : {0, 1}) {
    Rng noise = rng.stream("noise");
    as_group[s] = components.drawn(noisy_code(components.of(data.test.pictures), noise, s));
  }

  report_outcomes(run.report, data, outcomes, as_group);
  return data.bad_files;
}

}  // namespace attribute
