#include "picture_commands/experiment_report.hpp"

#include <fmt/format.h>

#include "picture_commands/contact_sheet.hpp"

namespace commands {
namespace {

using images::Album;

Album first(std::size_t count, const Album& pictures) {
  return {pictures.begin(), pictures.begin() + std::min(count, pictures.size())};
}

// [figure4]
std::vector<SheetRow> inputs_beside_outputs(const Album& inputs, const Album& outputs) {
  std::vector<SheetRow> rows;
  for (std::size_t i = 0; i < std::min<std::size_t>(inputs.size(), 9); ++i) {
    if (i % 3 == 0) rows.push_back({i == 0 ? "input, then the paper's model" : "", {}});
    rows.back().pictures.insert(rows.back().pictures.end(), {inputs[i], outputs[i]});
  }
  return rows;
}
// [/figure4]

}  // namespace

void report_outcomes(cli::Run& run, const images::Corpus& corpus,
                     const std::vector<Outcome>& outcomes, const io::Font& font) {
  report::Report& report = run.report;
  const auto add_sheet = [&](const char* file, const char* caption, std::vector<SheetRow> rows) {
    if (report.generated()) rows[0].caption += " (generated faces)";
    report.figures.push_back({file, caption, contact_sheet(rows, &font)});
  };
  std::vector<SheetRow> comparison;
  report::Plot curves{"Validation error", "actor updates", "MSE", {}, false, true};
  for (const Outcome& o : outcomes) {
    report.sections["results"].push_back({{"name", o.name},
                                          {"mse", o.errors.mse},
                                          {"text_mse", o.errors.text_mse},
                                          {"clean_mse", o.errors.clean_mse},
                                          {"detector_accuracy", o.leaks.detector_accuracy},
                                          {"reader_accuracy", o.leaks.reader_accuracy}});
    comparison.push_back({o.name, first(6, o.test_pictures)});
    if (o.name == "paper") {
      add_sheet("figure4.png",
                "Figure 4. The first test pictures, each beside the paper's model's output.",
                inputs_beside_outputs(corpus.test.marked.pictures, o.test_pictures));
    }
    if (o.curve.empty()) continue;
    report::Series& series = curves.series.emplace_back(report::Series{o.name});
    for (const images::Validation& point : o.curve) series.add(point.step, point.error);
  }
  comparison.push_back({"before the names were written", first(6, corpus.test.clean)});
  add_sheet("comparison.png", "The first test pictures, after each method.", comparison);
  report.add_plots("training.svg", "Adversarial training never settles; the lowest point is kept.",
                   {curves});
  report.notes.push_back(fmt::format(
      "Errors are on {} test pairs, with pixels from 0 to 1. The detector and the reader are "
      "scored on those and the {} validation pairs; guessing gives 0.5 and {:.4f}. A low error "
      "with a high reader_accuracy means a picture that looks clean and still tells the name.",
      corpus.test.clean.size(), corpus.validation.clean.size(), 1.0 / corpus.name_count));
  if (corpus.train_clean.size() < 1000) {
    run.warn("the audit had few pictures to learn from, so its low scores prove little");
  }
}

}  // namespace commands
