// Learns to remove text from two folders of a user's pictures, which need not pair up.
#include "image_data/picture_model.hpp"
#include "images/censoring.hpp"
#include "images/crops.hpp"
#include "picture_commands/fit_report.hpp"
#include "picture_commands/folders.hpp"
#include "picture_commands/own_pictures.hpp"

namespace commands {

using namespace images;
using std::size_t;

void anonymize_fit(cli::Run& run) {
  std::string text_folder, clean_folder, recipe = "strong";
  std::optional<size_t> steps;
  size_t classifier_steps = 5000;
  double threshold = 0.7;
  run.flags.text("--with-text", text_folder, "DIR",
                 "Pictures that carry the kind of text to remove");
  run.flags.text("--without-text", clean_folder, "DIR", "Pictures like them that carry none");
  run.flags.require("--with-text");
  run.flags.require("--without-text");
  run.flags.choice("--recipe", recipe, {"paper", "strong"},
                   "Repaint patches, or erase and then fill");
  run.flags.count("--steps", steps, {1, 1'000'000},
                  "The repairer's updates (strong 4000, paper 1000)");
  run.flags.count("--classifier-steps", classifier_steps, {1, 1'000'000},
                  "The patch classifier's updates");
  run.flags.number("--threshold", threshold, {0.01, 0.99},
                   "The chance of text at which a patch is replaced");
  run.start();

  const Pile text = read_pile(run, text_folder);
  const Pile clean = read_pile(run, clean_folder);
  const size_t repair_steps = steps.value_or(recipe == "strong" ? 4000 : 1000);
  const Rng rng = run.rng();
  cli::Progress finding = run.progress("classifier", classifier_steps);
  PatchClassifier classifier = train_patch_classifier(text.train, clean.train, classifier_steps,
                                                      rng.stream("classifier"), finding.ticker());
  classifier.threshold = threshold;

  const size_t most_crops =
      std::max<size_t>(5000 / std::max(text.train.size(), clean.train.size()), 1);
  const Album text_crops =
      crops_round_text(text.train, classifier, most_crops, rng.stream("text crops"));
  const Album clean_crops = random_crops(clean.train, most_crops, rng.stream("clean crops"));
  const Unpaired piles(text_crops, clean_crops, classifier);
  const Album samples =
      crops_round_text(text.first_held_out(100), classifier, 1, rng.stream("samples"));

  cli::Progress repairing = run.progress(recipe, repair_steps);
  Anonymizer model{classifier, PatchAutoencoder(rng.stream("weights"))};
  if (recipe == "strong") {
    model.repairer = train_filler(piles, repair_steps, rng.stream("filler"), repairing.ticker());
  } else {
    auto& autoencoder = std::get<PatchAutoencoder>(model.repairer);
    const Album none;
    const Unpaired held_out(samples, none, classifier);
    train_against_adversary(
        autoencoder, autoencoder.parameters(), piles, repair_steps,
        [&] { return distance_from_median(autoencoder, held_out); }, rng.stream("game"),
        repairing.ticker());
    run.warn("the paper's recipe leaves a ghost of the text that a network can often read");
  }
  run.save_model(to_bytes(io::to_file(model)));

  run.report.describe_data(text_folder + " and " + clean_folder, false,
                           text.pictures + clean.pictures,
                           {{"with_text", text.pictures}, {"without_text", clean.pictures}});
  report_separation(run, model, text, clean);
  report_samples(run, model, samples);
  run.finish();
  fail_if_any(text.bad_files + clean.bad_files);
}

}  // namespace commands
