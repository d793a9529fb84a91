// PATE: teachers learn from private images, and a student learns only from their noisy vote.
#include "cli/program.hpp"
#include "cli/threads.hpp"
#include "commands/own_table.hpp"
#include "data/votes.hpp"
#include "pate_commands/privacy_report.hpp"
#include "pate_commands/recipes.hpp"
#include "pate_commands/subcommands.hpp"
#include "pate_commands/teachers.hpp"

namespace {

using namespace privacy;

void experiment(cli::Run& run) {
  const commands::PateOptions options = commands::start_experiment(run);
  const commands::Recipe& recipe = options.recipe;

  // Steps 1 and 2: the training images are private, and most of the test images become public.
  const io::Digits digits = io::load_digits(options.dataset, run.data_folder);
  const StudentData student_data = split_for_student(digits.test);
  const PublicImages& images = student_data.unlabelled;
  run.report.describe_data(digits.name, digits.name == "generated",
                           digits.train.labels.size() + digits.test.labels.size(),
                           {{"features", image_side * image_side}, {"teachers", recipe.teachers}});

  // Steps 3 to 5: the teachers learn apart, and vote on the public images.
  const auto predictions =
      commands::teachers_predictions(run, digits, images, recipe.teachers, options.epochs);
  if (!predictions) return;  // This call was one shard.
  const Votes votes = count_votes(*predictions, image_classes);

  // Step 6: noisy labels, for as many images as the budget allows.
  Accountant accountant = recipe.unspent;
  const double budget = recipe.budget;
  const Indices questions = recipe.questions(images, accountant.affordable(budget, votes.size()));
  Rng noise = run.rng().stream("noise");
  const NoisyAnswers answers = ask(votes, questions, budget, accountant, noise);  // (step6)

  // Step 7: what that cost.
  Votes asked;
  for (const std::size_t row : answers.rows()) asked.push_back(votes[row]);
  run.out().write("votes.private.csv", io::votes_csv(asked), io::Access::owner_only);
  const report::Plot cost = commands::report_privacy(run, recipe.unspent, asked);  // (step7)

  // Steps 8 and 9: the student, and beside it a network that keeps no secret.
  commands::PateOutcome outcome{student_data, *predictions, votes, answers, accountant};
  const std::size_t networks = options.baseline ? 2 : 1;
  cli::Progress progress = run.progress("student", networks * options.epochs);
  cli::in_parallel(networks, run.threads, [&](std::size_t job) {
    if (job == 0) {
      return recipe.teach(outcome, outcome.student.recorder(student_data.test, progress));
    }
    const Cnn baseline =
        train_non_private(digits.train, options.epochs, run.rng().stream("baseline"),
                          outcome.baseline.recorder(digits.test, progress));
    outcome.baseline_on_student_test = grade(baseline, student_data.test).accuracy;
  });
  report_pate(run, outcome, cost);
  run.finish();
}

}  // namespace

int main(int argc, char** argv) {
  return cli::run_program(
      argc, argv, "pate",
      {{"",
        "Trains a student from private teachers' noisy votes, and accounts for the privacy spent.",
        "pate --dataset mnist --recipe strong --epsilon 1.8", experiment},
       {"epsilon", "Works out ε from a file of votes.",
        "pate epsilon votes.csv --mechanism lnmax --gamma 0.2", commands::pate_epsilon},
       {"fit", "Learns from a private table, within a budget.",
        "pate fit patients.csv --public survey.csv --label diagnosis --positive yes --epsilon 2",
        commands::pate_fit},
       {"predict", "Scores a table with a student.",
        "pate predict results/pate/model.safetensors new.csv > decisions.csv", commands::predict}});
}
