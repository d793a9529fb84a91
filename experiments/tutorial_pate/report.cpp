#include "tutorial_pate/report.hpp"

#include <fmt/format.h>

#include "methods/stats/intervals.hpp"
#include "methods/stats/scores.hpp"
#include "support/guarantee/budget.hpp"
#include "support/guarantee/privacy_report.hpp"
#include "support/guarantee/wording.hpp"
#include "support/picture/picture.hpp"
#include "support/report/markup.hpp"

namespace pate {
namespace {

using namespace privacy;
using cli::Json;
using report::Plot;
using report::Series;
using std::size_t;

Json rows_of_teachers(const TeachersResults& results) {
  const NoisyAnswers& answers = results.answers;
  const Indices& truth = results.data.answer_key;
  std::vector<double> each;
  each.reserve(results.predictions.size());
  for (const Indices& teacher : results.predictions)
    each.push_back(stats::agreement(teacher, truth));
  Indices winners, asked_truth;
  for (const Histogram& votes : results.votes) winners.push_back(plurality(votes));
  for (const size_t row : answers.rows()) asked_truth.push_back(truth[row]);

  return {{{"name", "teachers"},
           {"accuracy", stats::mean(each)},
           {"images", truth.size()},
           {"plurality_accuracy", stats::agreement(winners, truth)}},
          {{"name", "noisy_labels"},
           {"accuracy", stats::agreement(answers.labels(), asked_truth)},
           {"images", asked_truth.size()}}};
}

Json trade_off_rows(const TeachersResults& results) {
  Json rows;
  for (const auto& [queries, accuracy] : results.curve.points) {
    rows.push_back({{"of", results.curve.of},
                    {"queries", queries},
                    {"epsilon_independent", results.accountant.best_after(queries)},
                    {"accuracy", accuracy}});
  }
  return rows;
}

Plot trade_off_plot(const TeachersResults& results) {
  Series curve{results.curve.of}, student{"the final student", report::Mark::dots};
  for (const auto& [queries, accuracy] : results.curve.points)
    curve.add(results.accountant.best_after(queries), accuracy);
  student.add(results.accountant.best_after(results.accountant.queries()),
              results.student.grades.back().accuracy);
  const bool log_axis = student.x[0] > meaningless_epsilon;
  return {"Accuracy against ε", "data-independent ε", "accuracy", {curve, student}, log_axis};
}

std::vector<report::Tile> most_disputed(const TeachersResults& results) {
  Indices rows = autodiff::range(0, results.votes.size());
  std::ranges::stable_sort(
      rows, {}, [&](size_t row) { return results.votes[row][plurality(results.votes[row])]; });
  rows.resize(std::min<size_t>(rows.size(), 16));  // Two rows of the gallery.
  std::vector<report::Tile> tiles;
  for (const size_t row : rows) {
    Histogram votes = results.votes[row];
    std::vector<std::string> lines{fmt::format("truly {}", results.data.answer_key[row])};
    for (int place = 0; place < 2; ++place) {
      const size_t winner = plurality(votes);
      if (votes[winner] == 0) break;
      lines.push_back(fmt::format("{} say {}", votes[winner], winner));
      votes[winner] = 0;
    }
    tiles.push_back({io::to_png(results.data.unlabelled.pixels, row), lines});
  }
  return tiles;
}

}  // namespace

void report_teachers(report::Report& report, const TeachersResults& results,
                     const std::string& what) {
  const NoisyAnswers& answers = results.answers;
  const Accountant& accountant = results.accountant;
  report_student(
      report, rows_of_teachers(results),
      {results.data, results.student, results.baseline, accountant.spent(), accountant.delta()},
      what);
  report.sections["trade_off"] = trade_off_rows(results);
  report.add_plots("privacy.svg", "Accuracy and cost as answers add up. " + cost_caption,
                   {trade_off_plot(results), cost_plot(accountant)}, 2);

  size_t overturned = 0;
  for (size_t i = 0; i < answers.rows().size(); ++i)
    overturned += answers.labels()[i] != plurality(results.votes[answers.rows()[i]]);
  const std::string caption = fmt::format("All public images. Noise changed {} of the {} answers.",
                                          overturned, answers.rows().size());
  report.add_plots("agreement.svg", caption, {agreement_plot(results.votes)});
  const std::vector<report::Tile> tiles = most_disputed(results);
  report.figures.push_back({"disagreement.svg",
                            "The public images with the weakest winners.",
                            gallery_svg(tiles, 8, report.stamp()),
                            {gallery_svg(tiles, 4, report.stamp())}});
  report.notes.push_back(seeded_experiment(accountant.spent(), accountant.delta()));
  report.notes.emplace_back(
      "The row 'teachers' is the mean single teacher. The counts for the images that were asked "
      "about are in votes.private.csv: do not publish it, or the teachers/ folder.");
  report.summary->meaning.push_back(fmt::format(
      "For these very votes ε is {:.4f}, but that figure is a secret, as are the votes and so the "
      "whole folder of results.",
      std::min(accountant.dependent().epsilon, accountant.best_after(accountant.queries()))));
}

}  // namespace pate
