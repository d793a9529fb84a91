#include "sec5.2_anonymize/report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "photos/contact_sheet.hpp"

namespace anonymize {

using namespace photos;
using images::Pictures;

// [figure4]
static std::vector<SheetRow> inputs_beside_outputs(const Pictures& inputs,
                                                   const Pictures& outputs) {
  std::vector<SheetRow> rows;
  for (std::size_t i = 0; i < std::min<std::size_t>(inputs.size(), 9); ++i) {
    if (i % 3 == 0) rows.push_back({i == 0 ? "input, then the paper's model" : "", {}});
    rows.back().pictures.insert(rows.back().pictures.end(), {inputs[i], outputs[i]});
  }
  return rows;
}
// [/figure4]

void report_removals(cli::Run& run, const images::Corpus& corpus,
                     const std::vector<Removal>& removals, const Font& font) {
  report::Report& report = run.report;
  const auto add_sheet = [&](const char* file, const char* caption, std::vector<SheetRow> rows) {
    if (report.generated()) rows[0].caption += " (generated faces)";
    report.figures.push_back({file, caption, contact_sheet(rows, &font)});
  };
  for (const char* error : {"mse", "text_mse", "clean_mse"})
    report.scientific.emplace("results", error);
  std::vector<SheetRow> comparison;
  report::Plot curves{"Validation error", "actor updates", "MSE", {}, false, true};
  for (const Removal& o : removals) {
    report.sections["results"].push_back({{"name", o.name},
                                          {"mse", o.errors.mse},
                                          {"text_mse", o.errors.text_mse},
                                          {"clean_mse", o.errors.clean_mse},
                                          {"detector_accuracy", o.leaks.detector_accuracy},
                                          {"reader_accuracy", o.leaks.reader_accuracy}});
    comparison.push_back({o.name, first(sheet_columns, o.test_pictures)});
    if (o.in_figure_4) {
      add_sheet("figure4.png",
                "Figure 4. The first test pictures, each beside the paper's model's output.",
                inputs_beside_outputs(corpus.test.marked.pictures, o.test_pictures));
    }
    if (o.curve.empty()) continue;
    report::Series& series = curves.series.emplace_back(report::Series{o.name});
    for (const images::Validation& point : o.curve) series.add(point.step, point.error);
  }
  comparison.push_back({"before the names were written", first(sheet_columns, corpus.test.clean)});
  add_sheet("comparison.png", "The first test pictures, after each method.", comparison);
  report.add_plots("training.svg", "Each autoencoder's checkpoints. The lowest is kept.", {curves});
  report.notes.push_back(fmt::format(
      "Errors are on {} test pairs, with pixels from 0 to 1. The detector and the reader are "
      "scored on those and the {} validation pairs; guessing gives 0.5 and {:.4f}. A low error "
      "with a high reader_accuracy means a picture that looks clean and still tells the name.",
      corpus.test.clean.size(), corpus.validation.clean.size(), 1.0 / corpus.name_count));
  if (corpus.train_clean.size() < 1000) {
    report.headlines.push_back({"Conclusive", false,
                                fmt::format("The audit had only {} clean pictures to learn from, "
                                            "so its low scores prove little. Give a few thousand.",
                                            corpus.train_clean.size())});
  }
}

}  // namespace anonymize
