#include "tutorial_pate/report.hpp"

#include <fmt/format.h>

#include "methods/stats/intervals.hpp"
#include "support/picture/picture.hpp"
#include "support/report/markup.hpp"
#include "tutorial_pate/guarantee.hpp"
#include "tutorial_pate/privacy_report.hpp"

namespace pate {
namespace {

using namespace privacy;
using cli::Json;
using report::Plot;
using report::Series;
using std::size_t;

Json results(const Ensemble& e, const NoisyAnswers& answers) {
  const Indices& truth = e.student_data.answer_key;
  std::vector<double> each;
  each.reserve(e.predictions.size());
  for (const Indices& teacher : e.predictions) each.push_back(agreement(teacher, truth));
  Indices winners, asked_truth;
  for (const Histogram& votes : e.votes) winners.push_back(plurality(votes));
  for (const size_t row : answers.rows()) asked_truth.push_back(truth[row]);

  return {{{"name", "teachers"},
           {"accuracy", stats::mean(each)},
           {"images", truth.size()},
           {"plurality_accuracy", agreement(winners, truth)}},
          {{"name", "noisy_labels"},
           {"accuracy", agreement(answers.labels(), asked_truth)},
           {"images", asked_truth.size()}}};
}

Plot report_trade_off(report::Report& report, const Accountant& accountant, const Grading& grading,
                      const Fewer& fewer) {
  Series curve{fewer.of}, student{"the final student", report::Mark::dots};
  for (const auto& [queries, accuracy] : fewer.accuracies) {
    curve.add(accountant.best_after(queries), accuracy);
    report.sections["trade_off"].push_back({{"of", fewer.of},
                                            {"queries", queries},
                                            {"epsilon_independent", curve.x.back()},
                                            {"accuracy", accuracy}});
  }
  student.add(accountant.best_after(accountant.queries()), grading.student.grades.back().accuracy);
  const bool log_axis = student.x[0] > meaningless_epsilon;
  return {"Accuracy against ε", "data-independent ε", "accuracy", {curve, student}, log_axis};
}

std::vector<report::Tile> most_disputed(const Ensemble& e) {
  Indices rows = autodiff::range(0, e.votes.size());
  std::ranges::stable_sort(rows, {},
                           [&](size_t row) { return e.votes[row][plurality(e.votes[row])]; });
  rows.resize(std::min<size_t>(rows.size(), 16));  // Two rows of the gallery.
  std::vector<report::Tile> tiles;
  for (const size_t row : rows) {
    Histogram votes = e.votes[row];
    std::vector<std::string> lines{fmt::format("truly {}", e.student_data.answer_key[row])};
    for (int place = 0; place < 2; ++place) {
      const size_t winner = plurality(votes);
      if (votes[winner] == 0) break;
      lines.push_back(fmt::format("{} say {}", std::exchange(votes[winner], 0), winner));
    }
    tiles.push_back({io::to_png(e.student_data.unlabelled.pixels, row), lines});
  }
  return tiles;
}

}  // namespace

Fewer students_of_fewer(const StudentData& data, const NoisyAnswers& answers,
                        const Grading& grading, const Rng& rng) {
  Fewer fewer{"student"};
  const size_t all = answers.rows().size(), epochs = grading.student.grades.size();
  for (const size_t count : {all / 90, all / 30, all / 9, all / 3}) {  // 100 to 3,000 of 9,000.
    if (count == 0) continue;
    const Cnn lesser = train_student(data.unlabelled, answers.first(count), epochs, rng);
    fewer.accuracies.emplace_back(count, grade(lesser, data.test).accuracy);
  }
  fewer.accuracies.emplace_back(all, grading.student.grades.back().accuracy);
  return fewer;
}

Fewer labels_spread_from_fewer(const StudentData& data, const NoisyAnswers& answers,
                               const Graph& graph) {
  Fewer fewer{"spread labels"};
  for (size_t quarter = 1; quarter <= 4; ++quarter) {
    const size_t count = (quarter * answers.rows().size() + 3) / 4;
    const Indices spread = spread_answers(graph, answers.first(count));
    fewer.accuracies.emplace_back(count, agreement(spread, data.answer_key));
  }
  return fewer;
}

void report_student(cli::Run& run, const Ensemble& ensemble, const NoisyAnswers& answers,
                    const Accountant& accountant, Grading& grading, const Fewer& fewer) {
  report::Report& report = run.report;
  report.sections["results"] = results(ensemble, answers);
  const Plot trade_off = report_trade_off(report, accountant, grading, fewer);
  grading.report_to(report);
  report.add_plots("privacy.svg", "Accuracy and cost as answers add up. " + cost_caption,
                   {trade_off, cost_plot(accountant)}, 2);
  size_t overturned = 0;
  for (size_t i = 0; i < answers.rows().size(); ++i)
    overturned += answers.labels()[i] != plurality(ensemble.votes[answers.rows()[i]]);
  const std::string caption = fmt::format("All public images. Noise changed {} of the {} answers.",
                                          overturned, answers.rows().size());
  report.add_plots("agreement.svg", caption, {agreement_plot(ensemble.votes)});
  const std::vector<report::Tile> tiles = most_disputed(ensemble);
  report.figures.push_back({"disagreement.svg",
                            "The public images with the weakest winners.",
                            gallery_svg(tiles, 8, report.stamp()),
                            {gallery_svg(tiles, 4, report.stamp())}});
  report.notes.push_back(seeded_experiment(accountant.spent(), accountant.delta()));
  report.notes.emplace_back(
      "The row 'teachers' is the mean single teacher. The counts for the images that were asked "
      "about are in votes.private.csv: do not publish it, or the teachers/ folder.");
}

}  // namespace pate
