// Section 5.2: remove surnames from faces without ever training on a pair, then try to read them
// back.
#include "cli/threads.hpp"
#include "data/errors.hpp"
#include "image_data/faces.hpp"
#include "images/anonymizer.hpp"
#include "picture_commands/experiment_report.hpp"
#include "picture_commands/folders.hpp"
#include "picture_commands/own_pictures.hpp"

namespace {

using namespace images;
using commands::Outcome;

constexpr std::size_t least_faces = 20;

struct Faces {
  std::string name;
  Album pictures;
  std::size_t bad_files = 0;
};

Faces load_faces(cli::Run& run, const std::string& dataset, const std::string& folder) {
  if (!folder.empty()) {
    run.flags.refuse({"--dataset"}, "with --images");
    const auto keep = [](const io::Picture& picture, auto...) { return Album{as_face(picture)}; };
    const commands::Folder read = commands::read_folder(run, folder, least_faces, keep);
    Faces faces{folder, {}, read.bad_files};
    // Shuffled, so that the held-out pictures are not simply the last by name.
    for (const std::size_t i : run.rng().stream("order").permutation(read.pictures.size())) {
      faces.pictures.push_back(read.pictures[i][0]);
    }
    return faces;
  }
  const bool real =
      dataset.empty() ? exists(io::Path(run.data_folder) / "faces") : dataset == "faces";
  if (!real) return {"generated", io::generated_faces(3249, Rng{0})};
  Faces faces{"faces", io::read_faces(run.data_folder)};
  if (faces.pictures.size() < least_faces)
    io::fail("the faces file holds fewer than {} pictures", least_faces);
  return faces;
}

void experiment(cli::Run& run) {
  std::string dataset, folder, font_file;
  std::optional<std::size_t> steps;
  std::size_t classifier_steps = 5000, audit_steps = 3000;
  run.flags.choice("--dataset", dataset, {"faces", "generated"},
                   "Faces if they are there, else generated");
  run.flags.text("--images", folder, "DIR", "Use a folder of your own photographs instead");
  run.flags.text("--font", font_file, "FILE", "A TrueType font for the names (DejaVu Sans Bold)");
  run.flags.count("--steps", steps, {1, 1'000'000}, "The actor's updates (1000; 4000 for strong)");
  run.flags.count("--classifier-steps", classifier_steps, {1, 1'000'000},
                  "The patch classifier's updates");
  run.flags.count("--audit-steps", audit_steps, {1, 1'000'000}, "The detector's updates");
  run.start();

  const io::Font font(font_file);
  const Faces faces = load_faces(run, dataset, folder);
  const Rng rng = run.rng();
  const Corpus corpus = make_corpus(faces.pictures, surname_stencils(font), rng.stream("names"));
  const std::size_t game_steps = steps.value_or(1000), filler_steps = steps.value_or(4000);
  cli::Progress progress =
      run.progress("training", classifier_steps + 2 * game_steps + filler_steps + 5 * audit_steps);
  const Tick tick = progress.ticker();

  // One classifier, trained first and then frozen, finds the text for every method.
  const PatchClassifier classifier =
      train_patch_classifier(corpus.train_marked.pictures, corpus.train_clean, classifier_steps,
                             rng.stream("classifier"), tick);
  const Unpaired piles(corpus.train_marked.pictures, corpus.train_clean, classifier);

  const auto judge = [&](const std::string& name, const Remover& remove,
                         std::vector<Validation> curve = {}) {
    return Outcome{name, errors(remove, corpus.test),
                   audit(remove, corpus, audit_steps, rng.stream("audit"), tick),
                   censored(remove, corpus.test.marked.pictures), std::move(curve)};
  };
  const auto on_flagged_patches = [&](const Painter& painter) -> Remover {
    return [&classifier, painter](const Tensor& x) { return painter(x, classifier.flag(x)); };
  };
  const auto adversarial = [&](const std::string& name, auto autoencoder) {
    const Remover remove = on_flagged_patches(autoencoder);
    const Pairs& pairs = corpus.validation;
    const auto error = [&] { return mse(censored(remove, pairs.marked.pictures), pairs.clean); };
    return judge(name, remove,
                 train_against_adversary(autoencoder, autoencoder.parameters(), piles, game_steps,
                                         error, rng.stream(name), tick));
  };
  const MedianFilter median;
  const std::vector<std::function<Outcome()>> methods{
      [&] { return judge("untouched", [](const Tensor& x) { return x; }); },
      [&] { return judge("median", on_flagged_patches(median)); },
      [&] { return adversarial("paper", PatchAutoencoder(rng.stream("patch weights"))); },
      [&] { return adversarial("convolutional", ConvAutoencoder(rng.stream("conv weights"))); },
      [&] {
        return judge("strong", Anonymizer{classifier, train_filler(piles, filler_steps,
                                                                   rng.stream("strong"), tick)});
      }};
  std::vector<Outcome> outcomes(methods.size());
  cli::in_parallel(methods.size(), run.threads, [&](std::size_t job) {
    const std::size_t slowest_first = methods.size() - 1 - job;
    outcomes[slowest_first] = methods[slowest_first]();
  });

  run.report.sections["data"] = {{"name", faces.name},
                                 {"generated", folder.empty() && faces.name == "generated"},
                                 {"rows", faces.pictures.size()},
                                 {"features", face_height * face_width}};
  report_outcomes(run, corpus, outcomes, font);
  run.finish();
  commands::fail_if_any(faces.bad_files);
}

}  // namespace

int main(int argc, char** argv) {
  return cli::run_program(
      argc, argv, "anonymize",
      {{"", "Removes surnames from faces in four ways, and audits each.",
        "anonymize --images ~/photographs", experiment},
       {"fit", "Learns from your own two folders.",
        "anonymize fit --with-text stamped --without-text plain", commands::anonymize_fit},
       {"apply", "Removes text from your pictures.",
        "anonymize apply results/anonymize/model.safetensors scan.jpg --out cleaned",
        commands::anonymize_apply}});
}
