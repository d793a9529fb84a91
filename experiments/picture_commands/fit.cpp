// Learns to remove text from two folders of a user's pictures, which need not pair up.
#include <fmt/format.h>

#include "fairness/metrics.hpp"
#include "image_data/picture_model.hpp"
#include "images/censoring.hpp"
#include "images/crops.hpp"
#include "images/picture_audit.hpp"
#include "picture_commands/contact_sheet.hpp"
#include "picture_commands/folders.hpp"
#include "picture_commands/own_pictures.hpp"

namespace commands {
namespace {

using namespace images;
using std::size_t;

constexpr size_t crop_area = size_t{face_height} * face_width;

struct Pile {
  Album train;
  std::vector<Album> held_out;  // The pieces of every tenth picture.
  size_t pictures, bad_files;
};

// A picture is kept whole if the folder then fits in memory, and as random crops if not.
Pile read_pile(cli::Run& run, const std::string& path) {
  constexpr size_t most_pixels = 300'000'000;
  Folder folder =
      read_folder(run, path, 10, [&](const io::Picture& picture, size_t i, size_t files) {
        const Album whole{as_gray(picture.brightness())};
        const size_t share = std::max(most_pixels / files, crop_area);
        return whole[0].pixels.size() <= share
                   ? whole
                   : random_crops(whole, share / crop_area, run.rng().stream("keep", i));
      });
  Pile pile{{}, {}, folder.pictures.size(), folder.bad_files};
  for (size_t i = 0; i < folder.pictures.size(); ++i) {
    Album& pieces = folder.pictures[i];
    if (i % 10 == 9) {
      pile.held_out.push_back(std::move(pieces));
    } else {
      std::ranges::move(pieces, std::back_inserter(pile.train));
    }
  }
  return pile;
}

// The share of each held-out picture that would be replaced.
std::vector<double> replaced_shares(const Anonymizer& model, const Pile& pile) {
  std::vector<double> shares;
  for (const Album& pieces : pile.held_out) {
    fairness::Tally replaced;
    for (const Gray& piece : pieces) {
      const Gray mask = model.plan(as_tensor({piece})).mask;
      for (const std::uint8_t masked : mask.pixels) replaced.add(masked != 0);
    }
    shares.push_back(replaced.rate());
  }
  return shares;
}

void report_separation(cli::Run& run, const Anonymizer& model, const Pile& text,
                       const Pile& clean) {
  const size_t count = text.held_out.size() + clean.held_out.size();
  Tensor scores = autodiff::zeros({count}), s = scores;
  size_t next = 0;
  for (const auto& [name, pile] :
       {std::pair("with_text", &text), std::pair("without_text", &clean)}) {
    const std::vector<double> shares = replaced_shares(model, *pile);
    fairness::Tally found;
    for (const double share : shares) {
      found.add(share > 0);
      scores.flat(next) = share;
      s.flat(next++) = pile == &text;
    }
    run.report.sections["results"].push_back({{"name", name},
                                              {"held_out", shares.size()},
                                              {"text_found_in", found.rate()},
                                              {"pixels_replaced", stats::mean(shares)}});
  }
  const double auc = fairness::auc(scores, s);
  run.report.sections["classifier"] = {{"auc", auc}, {"threshold", model.classifier.threshold}};
  if (auc < std::clamp(0.5 + fairness::auc_luck(text.held_out.size(), clean.held_out.size()), 0.7,
                       0.95)) {
    run.warn(fmt::format(
        "the classifier cannot tell the folders apart (AUC {:.2f} on held-out pictures), so "
        "this model will miss text; check the folders, or add pictures",
        auc));
  }
}

// With no pairs to validate on, the median filter's output stands in for the clean picture. It is
// blurry, but it has no text, and that is enough to tell a good checkpoint from one gone astray.
double distance_from_median(const Painter& painter, const Unpaired& held_out) {
  const MedianFilter median;
  double total = 0, count = 1;
  for (size_t n = 0; n < held_out.with_text.size(); ++n) {
    const Cells& cells = held_out.text_cells[n];
    const Tensor x = as_tensor({held_out.with_text[n]});
    const Tensor target = windows(Painter(median)(x, cells), cells, patch_side);
    const Tensor painted = windows(painter(x, cells), cells, patch_side);
    for (size_t i = 0; i < painted.size(); ++i, ++count)
      total += std::pow(painted.flat(i) - target.flat(i), 2);
  }
  return total / count;
}

Album held_out_pieces(const Pile& pile, size_t most) {
  Album pieces;
  for (size_t i = 0; i < std::min(most, pile.held_out.size()); ++i)
    pieces.push_back(pile.held_out[i][0]);
  return pieces;
}

}  // namespace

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
      crops_round_text(held_out_pieces(text, 100), classifier, 1, rng.stream("samples"));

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
  run.out().write("model.safetensors", to_bytes(io::to_file(model)));

  run.report.sections["data"] = {{"name", text_folder + " and " + clean_folder},
                                 {"generated", false},
                                 {"rows", text.pictures + clean.pictures},
                                 {"with_text", text.pictures},
                                 {"without_text", clean.pictures}};
  report_separation(run, model, text, clean);
  const Album shown(samples.begin(), samples.begin() + std::min<size_t>(samples.size(), 6));
  run.report.figures.push_back(
      {"samples.png", "Crops of held-out pictures, before (above) and after.",
       contact_sheet({{"", shown}, {"", censored(model, shown)}}, nullptr)});
  run.report.notes.push_back(
      "The model is " + (run.out().path() / "model.safetensors").string() +
      ". This report shows some of your pictures with their text: keep it as private as they are.");
  run.finish();
  fail_if_any(text.bad_files + clean.bad_files);
}

}  // namespace commands
