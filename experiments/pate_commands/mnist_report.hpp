// The tables and figures of the `pate` experiment. True labels of public images are used here only.
#pragma once

#include "cli/run.hpp"
#include "privacy/tutorial.hpp"

namespace commands {

// A network's losses and test accuracy after each epoch.
struct History {
  privacy::AfterEpoch recorder(const privacy::LabelledImages& test, cli::Progress& progress);

  std::vector<double> training_loss;
  std::vector<privacy::Grade> grades;
};

struct PateOutcome {
  const privacy::StudentData& student_data;
  const std::vector<autodiff::Indices>& predictions;
  const privacy::Votes& votes;
  const privacy::NoisyAnswers& answers;
  const privacy::Accountant& accountant;

  History student{}, baseline{};
  double baseline_on_student_test = 0;
  // What the first few answers would have been worth: the student's or the spread labels' accuracy.
  std::string fewer_name{};
  std::vector<std::pair<std::size_t, double>> with_fewer{};
};

void report_pate(cli::Run& run, const PateOutcome& outcome, const report::Plot& cost);

}  // namespace commands
