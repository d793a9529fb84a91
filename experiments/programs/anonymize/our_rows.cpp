#include "programs/anonymize/our_rows.hpp"

#include "beyond/inpainting/anonymizer.hpp"
#include "beyond/inpainting/median.hpp"
#include "programs/anonymize/report.hpp"
#include "support/cli/threads.hpp"

namespace anonymize {

using namespace images;

void add_our_rows(cli::Run& run, const Outcome& paper, const OurSteps& steps) {
  const Corpus& corpus = paper.corpus;
  const Rng rng = run.rng();
  cli::Progress progress = run.progress("other methods, and audits",
                                        steps.convolutional + steps.filler + 5 * steps.audit);
  const Tick tick = progress.ticker();

  // The paper's patch classifier finds the text for every method.
  const auto on_flagged_patches = [&](const Painter& painter) -> Remover {
    return [&paper, painter](const Tensor& x) { return painter(x, paper.classifier.flag(x)); };
  };
  const auto judge = [&](const std::string& name, const Remover& remove) {
    return Removal{name, errors(remove, corpus.test),
                   audit(remove, corpus, steps.audit, rng.stream("audit"), tick),
                   censored(remove, corpus.test.marked.pictures)};
  };

  const auto untouched = [&] { return judge("untouched", [](const Tensor& x) { return x; }); };
  const auto median = [&] {
    const MedianFilter filter;
    return judge("median", on_flagged_patches(filter));
  };
  const auto patch_autoencoder = [&] {
    Removal removal = judge("paper", on_flagged_patches(paper.autoencoder));
    removal.errors = paper.errors;
    removal.curve = paper.curve;
    return removal;
  };
  const auto convolutional = [&] {
    ConvAutoencoder autoencoder(rng.stream("conv weights"));
    const Remover remove = on_flagged_patches(autoencoder);
    const Pairs& pairs = corpus.validation;
    const auto error = [&] { return mse(censored(remove, pairs.marked.pictures), pairs.clean); };
    const std::vector<Validation> curve =
        train_against_adversary(autoencoder, autoencoder.parameters(), paper.unpaired,
                                steps.convolutional, error, rng.stream("convolutional"), tick);
    Removal removal = judge("convolutional", remove);
    removal.curve = curve;
    return removal;
  };
  const auto inpainting = [&] {
    const Filler filler = train_filler(paper.unpaired, steps.filler, rng.stream("strong"), tick);
    return judge("strong", Anonymizer{paper.classifier, filler});
  };

  const std::vector<std::function<Removal()>> jobs{untouched, median, patch_autoencoder,
                                                   convolutional, inpainting};
  std::vector<Removal> removals(jobs.size());
  cli::in_parallel_backwards(jobs.size(), run.threads,
                             [&](std::size_t i) { removals[i] = jobs[i](); });
  report_removals(run.report, corpus, removals, paper.font);
}

}  // namespace anonymize
