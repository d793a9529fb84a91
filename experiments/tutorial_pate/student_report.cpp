#include "tutorial_pate/student_report.hpp"

#include "support/guarantee/budget.hpp"
#include "support/guarantee/wording.hpp"

namespace pate {

using namespace privacy;
using std::size_t;

void describe_digits(cli::Run& run, const Digits& digits, double delta,
                     std::optional<size_t> teachers) {
  cli::Json facts = {{"features", image_side * image_side}};
  if (teachers) facts["teachers"] = *teachers;
  const size_t images = digits.train.labels.size() + digits.test.labels.size();
  run.report.describe_data(digits.name, digits.generated, images, facts);
  warn_of_large_delta(run, delta, digits.train.labels.size());
}

static void report_epochs(report::Report& report, const History& student, const History& baseline) {
  report::Plot loss{"Loss", "epoch", "negative log-likelihood"},
      accuracy{"Accuracy", "epoch", "test accuracy"};
  for (const auto& [name, history] :
       {std::pair("student", &student), std::pair("non_private", &baseline)}) {
    if (history->grades.empty()) continue;
    const size_t colour = accuracy.series.size();
    report::Series training{"", report::Mark::dashes, colour},
        test{name, report::Mark::line, colour}, right{name};
    for (size_t epoch = 1; epoch <= history->grades.size(); ++epoch) {
      const Grade& grade = history->grades[epoch - 1];
      cli::Json row = {{"name", name}, {"epoch", epoch}};
      if (!history->training_loss.empty()) {
        training.add(epoch, history->training_loss[epoch - 1]);
        row["training_loss"] = training.y.back();
      }
      test.add(epoch, grade.loss);
      right.add(epoch, grade.accuracy);
      row.update({{"test_loss", grade.loss}, {"test_accuracy", grade.accuracy}});
      report.sections["epochs"].push_back(row);
    }
    if (!training.x.empty()) loss.series.push_back(training);
    loss.series.push_back(test);
    accuracy.series.push_back(right);
  }
  std::string caption = "Per epoch.";
  if (loss.series.size() > accuracy.series.size()) {
    caption = student.grades.size() > 1
                  ? "Per epoch. Dashed lines are training losses, which include dropout."
                  : "One epoch. Faint dots are training losses, which include dropout.";
  }
  report.add_plots("epochs.svg", caption, {loss, accuracy}, 2);
}

void report_student(report::Report& report, report::Json rows, const StudentResults& results,
                    const std::string& what) {
  const auto& [data, student, baseline, epsilon, delta] = results;
  const size_t tested = data.test.labels.size();
  const double accuracy = student.grades.back().accuracy;
  rows.push_back({{"name", "student"}, {"accuracy", accuracy}, {"images", tested}});

  std::string verdict =
      fmt::format("The student gets {:.1f}% of its test images right", 100 * accuracy);
  if (!baseline.history.grades.empty()) {
    rows.push_back({{"name", "non_private"},
                    {"accuracy", baseline.history.grades.back().accuracy},
                    {"images", tested + data.answer_key.size()},
                    {"on_student_images", baseline.on_student_images}});
    verdict += fmt::format(", and a network with no privacy gets {:.1f}% of the same ones",
                           100 * baseline.on_student_images);
  }
  report.sections["results"] = rows;
  report_epochs(report, student, baseline.history);

  report.summary = {
      what, report::Json::array(), {verdict + ".", seeded_experiment(epsilon, delta)}};
  for (const report::Json& row : rows) {
    report.summary->table.push_back(
        {{"name", row["name"]}, {"accuracy", row["accuracy"]}, {"images", row["images"]}});
  }
}

}  // namespace pate
