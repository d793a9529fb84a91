#include "commands/contest.hpp"

#include "cli/threads.hpp"

namespace commands {

using fairness::Examples;
using fairness::Split;

Split released(const fairness::Censor& censor, const Split& rows, nn::Rng rng) {
  const auto part = [&](const Examples& e) {
    return Examples{censor.release(e.x, rng), e.y, e.s, e.labelled};
  };
  return {part(for_audit(rows.train)), part(rows.validation), part(rows.test)};
}

void hold(cli::Run& run, Contest& contest) {
  constexpr std::size_t audit_cost = 5000;  // In training steps, roughly, for the progress bar.
  const std::size_t count = contest.entries.size();
  std::size_t total = audit_cost * (count + 1);
  for (const Entry& entry : contest.entries) total += entry.trained ? 0 : entry.settings.steps;
  cli::Progress progress = run.progress("training", total);

  cli::in_parallel(count + 1, run.threads, [&](std::size_t job) {
    const nn::Rng rng = run.rng();
    if (job == count) {
      const Split& raw = *contest.raw;
      contest.raw_findings =
          fairness::audit({for_audit(raw.train), raw.validation, raw.test}, rng.stream("audit"));
    } else {
      Entry& entry = contest.entries[count - 1 - job];  // The slowest come last, so start there.
      const Split& rows = *entry.rows;
      if (!entry.trained) {
        entry.trained = entry.method(entry.settings, {rows.train, rows.validation,
                                                      rng.stream(entry.name), progress.ticker()});
      }
      const fairness::Censor& censor = entry.trained->censor;
      entry.test = assess(censor.decisions(rows.test.x), rows.test);
      entry.findings = fairness::audit_learned(released(censor, rows, rng.stream("release")),
                                               rng.stream("audit"));
    }
    progress.advance(audit_cost);
  });
}

}  // namespace commands
