#include "sec5.2_anonymize/fit_report.hpp"

#include <fmt/format.h>

#include "methods/stats/intervals.hpp"
#include "photos/conversion.hpp"
#include "sec5.2_anonymize/cleaning.hpp"
#include "sec5.2_anonymize/separation.hpp"
#include "sec5.2_anonymize/sheet.hpp"
#include "sec5.2_anonymize/trial.hpp"
#include "support/cli/threads.hpp"

namespace anonymize {
namespace {

using namespace images;
using std::size_t;

constexpr double least_gone = 0.85, most_damage = 0.02;
constexpr int legible = 50;  // The contrast from which a label counts towards the summary.

Scenes trial_scenes(const PictureSet& clean, Rng rng) {
  Scenes scenes;
  for (const io::Path& file : spread_over(clean.held_out, 20)) {
    const Colour picture = read_colour(file);
    scenes.push_back(picture.crop(random_window(picture.frame(), 512, rng)));
  }
  return scenes;
}

std::string range_of(const Band& band) {
  return fmt::format("{} to {}", band.least, band.below - 1);
}

// Adds a row for each size and contrast to `section`, and returns the legible labels' totals.
Trial tabulate_trials(cli::Run& run, const std::string& section, const Eraser& model,
                      const Scenes& scenes, const Typefaces& typefaces) {
  std::vector<Trial> trials;
  for (const Band size : {Band{10, 16}, Band{16, 32}, Band{32, 64}})
    for (const Band contrast : {Band{25, legible}, Band{legible, 100}, Band{100, 256}})
      trials.push_back({size, contrast});
  cli::Progress progress = run.progress("trials", trials.size());
  cli::in_parallel(trials.size(), run.threads, [&](size_t i) {
    trials[i].run(model, scenes, typefaces, run.rng().stream("trial", i));
    progress.advance();
  });
  Trial total{};
  for (const Trial& trial : trials) {
    if (trial.gone.rows == 0) continue;
    run.report.sections[section].push_back({{"size", range_of(trial.size)},
                                            {"contrast", range_of(trial.contrast)},
                                            {"labels", trial.gone.rows},
                                            {"gone", trial.gone.rate()},
                                            {"damage", trial.damage.rate()}});
    if (trial.contrast.least < legible) continue;
    total.gone.hits += trial.gone.hits, total.gone.rows += trial.gone.rows;
    total.damage.hits += trial.damage.hits, total.damage.rows += trial.damage.rows;
  }
  return total;
}

void warn_if_poor(cli::Run& run, const Trial& total, const char* fonts) {
  if (total.gone.rows == 0) {
    run.warn(
        "the held-out pictures are too small to write on, so nothing shows that this model works");
  } else if (total.gone.rate() < least_gone) {
    run.warn(
        fmt::format("only {:.0f}% of legible labels in {} were wholly erased, so this model "
                    "will leave text; add pictures or --classifier-steps, or lower --threshold",
                    100 * total.gone.rate(), fonts));
  }
}

void warn_if_damaging(cli::Run& run, double damage, const char* where) {
  if (!(damage > most_damage)) return;
  run.warn(
      fmt::format("{:.1f}% of the pixels {} were erased, so this model will damage pictures; "
                  "add pictures like them, or raise --threshold",
                  100 * damage, where));
}

void show_before_and_after(cli::Run& run, const Model& model, const Scenes& pictures,
                           const std::string& file, const std::string& caption) {
  if (pictures.empty()) return;
  std::vector<Tile> tiles;
  for (const Colour& before : pictures) tiles.emplace_back(before, "Before");
  for (const Colour& before : pictures) {
    io::Picture picture = photos::as_picture(before);
    clean(picture, model, Fill::learned);
    tiles.emplace_back(photos::as_colour(picture), "After");
  }
  run.report.figures.push_back({file, caption, sheet_of(tiles, pictures.size())});
}

}  // namespace

void report_trials(cli::Run& run, const Eraser& model, const PictureSet& clean,
                   const Typefaces& own_fonts) {
  const Scenes scenes = trial_scenes(clean, run.rng().stream("scenes"));
  const Typefaces unseen = held_out_typefaces();
  run.report.sections["summary"] = {};  // It comes first.
  const Trial total = tabulate_trials(run, "labels", model, scenes, unseen);
  run.report.sections["summary"] = {{"held_out_pictures", scenes.size()},
                                    {"legible_labels", total.gone.rows},
                                    {"gone", total.gone.rate()},
                                    {"damage", total.damage.rate()},
                                    {"threshold", model.threshold}};
  warn_if_poor(run, total, "an unseen font");
  warn_if_damaging(run, total.damage.rate(), "away from any label");
  if (!own_fonts.empty()) {
    warn_if_poor(run, tabulate_trials(run, "your_fonts", model, scenes, own_fonts), "your fonts");
  }
  run.report.notes.emplace_back(
      "The labels are typed, level and solid, in DejaVu Sans Mono. The summary counts those with a "
      "contrast of 50 or more. Handwriting and text at an angle were not tried, and are often "
      "missed.");
  run.report.terms = {
      {"size", "The font's size, in pixels."},
      {"contrast",
       "How far the ink is from the picture under it, in levels out of 255, in the "
       "colour where it is furthest. Nine tenths of the ink is at least that far."},
      {"gone", "The share of labels with at least 98% of their ink erased."},
      {"damage", "The share of the pixels over 12 pixels from the label that were erased too."}};

  Rng rng = run.rng().stream("samples");
  Scenes samples;
  for (size_t i = 0; i < std::min<size_t>(3, scenes.size()); ++i) {
    const auto labelled = Trial{{16, 32}, {legible, 256}}.label(scenes[i], unseen, rng);
    samples.push_back(labelled ? labelled->picture : scenes[i]);
  }
  show_before_and_after(run, model, samples, "labels.png",
                        "Held-out pictures, with labels that were written on them for this trial.");
}

void report_folders(cli::Run& run, const Model& model, const PictureSet& text,
                    const PictureSet& clean) {
  const auto add_row = [&](const char* name, const PictureSet& set) {
    const std::vector<double> shares =
        measure_each(run, set.held_out,
                     [&](const io::Picture& picture) { return share_replaced(picture, model); });
    stats::Tally found;
    for (const double share : shares) found.add(share > 0);
    run.report.sections["results"].push_back({{"name", name},
                                              {"held_out", shares.size()},
                                              {"text_found_in", found.rate()},
                                              {"pixels_replaced", stats::mean(shares)}});
    return shares;
  };
  const std::vector<double> text_shares =
      text.pictures > 0 ? add_row("with_text", text) : std::vector<double>{};
  const std::vector<double> clean_shares = add_row("without_text", clean);
  warn_if_damaging(run, stats::mean(clean_shares), "of pictures without text");
  run.report.notes.emplace_back(
      "This report shows some of your pictures: keep it as private as they are.");
  if (text.pictures == 0) return;

  const Separation separation(text_shares, clean_shares);
  const auto* eraser = std::get_if<Eraser>(&model);
  run.report.sections["classifier"] = {
      {"auc", separation.auc},
      {"threshold", eraser ? eraser->threshold : std::get<Anonymizer>(model).classifier.threshold}};
  if (!separation.clear) {
    run.warn(
        fmt::format("the classifier cannot tell the folders apart (AUC {:.2f} on held-out "
                    "pictures), so this model may miss text; check the folders, or add pictures",
                    separation.auc));
  }
  run.report.notes.emplace_back(
      "Text found in a picture does not mean that all of its text was found.");
  Scenes samples;
  for (const io::Path& file : spread_over(text.held_out, 3)) samples.push_back(read_colour(file));
  show_before_and_after(run, model, samples, "samples.png",
                        "Held-out pictures with your own text.");
}

}  // namespace anonymize
