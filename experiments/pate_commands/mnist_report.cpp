#include "pate_commands/mnist_report.hpp"

#include <fmt/format.h>

#include "image_data/picture.hpp"
#include "pate_commands/privacy_report.hpp"
#include "report/gallery.hpp"
#include "stats/intervals.hpp"

namespace commands {
namespace {

using namespace privacy;
using cli::Json;
using report::Plot;
using report::Series;
using std::size_t;

Json results(const PateOutcome& o) {
  const Indices& truth = o.student_data.answer_key;
  std::vector<double> each;
  each.reserve(o.predictions.size());
  for (const Indices& teacher : o.predictions) each.push_back(agreement(teacher, truth));
  Indices winners, asked_truth;
  for (const Histogram& votes : o.votes) winners.push_back(plurality(votes));
  for (const size_t row : o.answers.rows()) asked_truth.push_back(truth[row]);

  const size_t tested = o.student_data.test.labels.size();
  Json rows = {
      {{"name", "teachers"},
       {"accuracy", stats::mean(each)},
       {"images", truth.size()},
       {"plurality_accuracy", agreement(winners, truth)}},
      {{"name", "noisy_labels"},
       {"accuracy", agreement(o.answers.labels(), asked_truth)},
       {"images", asked_truth.size()}},
      {{"name", "student"}, {"accuracy", o.student.grades.back().accuracy}, {"images", tested}}};
  if (o.baseline.grades.empty()) return rows;
  rows.push_back({{"name", "non_private"},
                  {"accuracy", o.baseline.grades.back().accuracy},
                  {"images", tested + truth.size()},
                  {"on_student_images", o.baseline_on_student_test}});
  return rows;
}

void report_epochs(report::Report& report, const PateOutcome& o) {
  Plot loss{"Loss", "epoch", "negative log-likelihood"},
      accuracy{"Accuracy", "epoch", "test accuracy"};
  for (const auto& [name, history] :
       {std::pair("student", &o.student), std::pair("non_private", &o.baseline)}) {
    if (history->grades.empty()) continue;
    const size_t colour = accuracy.series.size();
    Series training{"", report::Mark::dashes, colour}, test{name, report::Mark::line, colour},
        right{name};
    for (size_t epoch = 1; epoch <= history->grades.size(); ++epoch) {
      const Grade& grade = history->grades[epoch - 1];
      training.add(epoch, history->training_loss[epoch - 1]);
      test.add(epoch, grade.loss);
      right.add(epoch, grade.accuracy);
      const Json row = {{"name", name},
                        {"epoch", epoch},
                        {"training_loss", training.y.back()},
                        {"test_loss", grade.loss},
                        {"test_accuracy", grade.accuracy}};
      report.sections["epochs"].push_back(row);
      if (epoch == 1 || epoch == history->grades.size()) report.abridged["epochs"].push_back(row);
    }
    loss.series.insert(loss.series.end(), {training, test});
    accuracy.series.push_back(right);
  }
  report.add_plots("epochs.svg",
                   "Per epoch. Dashed lines are training losses, which include dropout.",
                   {loss, accuracy}, 2);
}

Plot report_trade_off(report::Report& report, const PateOutcome& o) {
  Series fewer{o.fewer_name}, student{"the final student", report::Mark::dots};
  for (const auto& [queries, accuracy] : o.with_fewer) {
    fewer.add(o.accountant.independent_after(queries).epsilon, accuracy);
    report.sections["trade_off"].push_back({{"of", o.fewer_name},
                                            {"queries", queries},
                                            {"epsilon_independent", fewer.x.back()},
                                            {"accuracy", accuracy}});
  }
  student.add(o.accountant.independent().epsilon, o.student.grades.back().accuracy);
  return {
      "Accuracy against ε", "data-independent ε", "accuracy", {fewer, student}, student.x[0] > 20};
}

std::vector<report::Tile> most_disputed(const PateOutcome& o) {
  Indices rows = autodiff::range(0, o.votes.size());
  std::ranges::stable_sort(rows, {},
                           [&](size_t row) { return o.votes[row][plurality(o.votes[row])]; });
  rows.resize(std::min<size_t>(rows.size(), 16));
  std::vector<report::Tile> tiles;
  for (const size_t row : rows) {
    Histogram votes = o.votes[row];
    std::vector<std::string> lines{fmt::format("truly {}", o.student_data.answer_key[row])};
    for (int place = 0; place < 2; ++place) {
      const size_t winner = plurality(votes);
      lines.push_back(fmt::format("{} say {}", std::exchange(votes[winner], 0), winner));
    }
    tiles.push_back({io::to_png(images::as_gray(o.student_data.unlabelled.pixels, row)), lines});
  }
  return tiles;
}

}  // namespace

AfterEpoch History::recorder(const LabelledImages& test, cli::Progress& progress) {
  return [this, &test, &progress](const Cnn& model, double loss) {
    training_loss.push_back(loss);
    grades.push_back(grade(model, test));
    progress.advance();
  };
}

void report_pate(cli::Run& run, const PateOutcome& outcome, const Plot& cost) {
  report::Report& report = run.report;
  report.sections["results"] = results(outcome);
  const Plot trade_off = report_trade_off(report, outcome);
  report_epochs(report, outcome);
  report.add_plots("privacy.svg", "Each query buys accuracy and costs privacy.", {trade_off, cost},
                   2);
  report.add_plots("agreement.svg",
                   "Over all public images. Where teachers agree, noise changes nothing.",
                   {agreement_plot(outcome.votes)});
  report.figures.push_back({"disagreement.svg",
                            "The public images on which the teachers disagree most.",
                            gallery_svg(most_disputed(outcome), report.stamp())});
  report.notes.emplace_back(
      "The row 'teachers' is the mean single teacher. The counts for the images that were asked "
      "about are in votes.private.csv: do not publish it, or the teachers/ folder.");
}

}  // namespace commands
