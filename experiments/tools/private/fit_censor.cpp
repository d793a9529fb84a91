#include "tools/private/fit_censor.hpp"

#include "beyond/noisy_code/noisy_code.hpp"
#include "tools/tables/comparison_report.hpp"
#include "tools/tables/disclosure.hpp"
#include "tools/tables/headlines.hpp"
#include "tools/tables/model_verdict.hpp"
#include "tools/tables/reconstruction.hpp"

namespace pate {

using namespace tables;

static void label_rows(fairness::Examples& examples, const io::Table& table, const Indices& rows,
                       const TableModel& student) {
  EncodingIssues ignored;
  examples.y = student.censor.decisions(student.encoder.encode(table, rows, ignored));
  examples.weight = autodiff::full(examples.y.shape(), 1);
}

CensoredStudent censor_student(cli::Run& run, const Dataset& pub, Encoded encoded,
                               const std::vector<Role>& sensitive, const TableModel& student) {
  fairness::Split& split = encoded.split;
  label_rows(split.train, pub.table, encoded.rows.train, student);
  label_rows(split.validation, pub.table, encoded.rows.validation, student);
  label_rows(split.test, pub.table, encoded.rows.test, student);

  const auto options = sized_for(encoded.train_people, fairness::NoisyCodeOptions{});
  Comparison comparison{
      &split, {{"censored_student", run.rng().stream("censored_student"), options, &split}}};
  train_and_audit(run, comparison);
  Subject subject = subject_of(pub.table, {}, pub.s);
  subject.label = "the student decides " + io::quoted(student.positive);
  report_comparison(run, comparison, subject, /*saved=*/true);
  run.report.notes.emplace_back(
      "In the lines on censored_student, 'right' and 'accuracy' mean agreement with the student "
      "before it was censored, and not with the true labels.");

  const Entry& entry = comparison.entries[0];
  TableModel model{"strong", student.positive, encoded.encoder, entry.trained.value().censor};
  model.disclosure = disclosure_of(pub, sensitive);
  model.disclosure->audit = worst_audit(comparison, entry, subject);
  model.fitted = summary_of(pub.table.form, split.train.x);
  calibrate_reconstruction(model, split.train.x, run.rng());
  return {model, fair_headline(entry.test, subject)};
}

}  // namespace pate
