// PATE: teachers learn from private images, and a student learns only from their noisy vote.
#include "cli/threads.hpp"
#include "commands/own_table.hpp"
#include "data/errors.hpp"
#include "data/votes.hpp"
#include "pate_commands/mnist_report.hpp"
#include "pate_commands/privacy_report.hpp"
#include "pate_commands/subcommands.hpp"
#include "pate_commands/teachers.hpp"
#include "privacy/digit_features.hpp"
#include "privacy/strong_student.hpp"

namespace {

using namespace privacy;
using commands::PateOutcome;
using std::size_t;

struct Options {
  explicit Options(cli::Run& run) {
    cli::Flags& flags = run.flags;
    flags.choice("--dataset", dataset, {"mnist", "fashion", "generated"},
                 "MNIST if it is there, else generated");
    flags.choice("--recipe", recipe, {"tutorial", "strong"},
                 "Ask about every image, or about a few");
    flags.count("--teachers", teachers, {1, 10'000}, "How many (tutorial 100, strong 250)");
    flags.count("--epochs", epochs, {1, 1000}, "For the teachers, the student and the baseline");
    flags.number("--epsilon", budget, {0.01, 1e6},
                 "Stop before this data-independent ε (strong 1.8)");
    flags.number("--delta", delta, {1e-100, 0.5}, "The δ of the guarantee");
    flags.number("--gamma", gamma, {1e-6, 100}, "tutorial: the Laplace noise has scale 1/γ");
    flags.number("--sigma", sigma, {0.01, 1e6}, "strong: the Gaussian noise's deviation");
    flags.choice("--features", features, {"gradients", "pixels"},
                 "strong: what makes two images alike");
    flags.toggle("--no-baseline", no_baseline, "Skip the non-private network");
    run.start(cli::Writes::files_in_shards);
    if (strong()) flags.refuse({"--gamma"}, "with --recipe strong");
    if (!strong()) flags.refuse({"--sigma", "--features"}, "with --recipe tutorial");
  }
  bool strong() const { return recipe == "strong"; }

  std::string dataset, recipe = "tutorial", features = "gradients";
  std::optional<size_t> teachers;
  size_t epochs = 20;
  std::optional<double> budget;
  double delta = 1e-5, gamma = 0.2, sigma = 40;
  bool no_baseline = false;
};

// Both also note what the first few answers alone would have given, which costs no more privacy.
void teach_as_the_tutorial(PateOutcome& o, size_t epochs, const Rng& rng,
                           const AfterEpoch& record) {
  const StudentData& data = o.student_data;
  train_student(data.unlabelled, o.answers, epochs, rng, record);
  o.fewer_name = "student";
  const size_t all = o.answers.rows().size();
  for (const size_t count : {all / 90, all / 30, all / 9, all / 3}) {
    if (count == 0) continue;
    const Cnn lesser = train_student(data.unlabelled, o.answers.first(count), epochs, rng);
    o.with_fewer.emplace_back(count, grade(lesser, data.test).accuracy);
  }
  o.with_fewer.emplace_back(all, o.student.grades.back().accuracy);
}

void teach_by_spreading(PateOutcome& o, const Graph& graph, size_t epochs, const Rng& rng,
                        const AfterEpoch& record) {
  train_strong_student(o.student_data.unlabelled, graph, o.answers, epochs, rng, record);
  o.fewer_name = "spread labels";
  for (size_t quarter = 1; quarter <= 4; ++quarter) {
    const size_t count = (quarter * o.answers.rows().size() + 3) / 4;
    const Indices spread = spread_labels(graph, o.answers.first(count), image_classes);
    o.with_fewer.emplace_back(count, agreement(spread, o.student_data.answer_key));
  }
}

void experiment(cli::Run& run) {
  const Options options(run);
  const bool strong = options.strong();
  const Rng rng = run.rng();
  const double budget = options.budget.value_or(strong ? 1.8 : HUGE_VAL);
  const Accountant unspent =
      strong ? Accountant(GnMax{options.sigma}, gaussian_orders(), options.delta)
             : Accountant(LnMax{options.gamma}, moment_orders(8), options.delta);
  if (unspent.affordable(budget, 1) == 0) {
    io::fail<io::WrongCall>("one query costs ε = {:.3f}; raise --epsilon, or add noise",
                            unspent.independent_after(1).epsilon);
  }

  // Steps 1 to 5: the teachers learn apart, and vote on the public images.
  const io::Digits digits = io::load_digits(options.dataset, run.data_folder);
  const StudentData student_data = split_for_student(digits.test);
  const PublicImages& images = student_data.unlabelled;
  const size_t teachers = options.teachers.value_or(strong ? 250 : 100);
  const auto predictions =
      commands::teachers_predictions(run, digits, images, teachers, options.epochs);
  if (!predictions) return;
  const Votes votes = count_votes(*predictions, image_classes);

  // Step 6: noisy labels, for as many images as the budget allows.
  const Features features = options.features == "pixels" ? Features::pixels : Features::gradients;
  const Tensor points = strong ? embed(images, features) : Tensor();
  const Indices questions = strong
                                ? representatives(points, unspent.affordable(budget, votes.size()),
                                                  rng.stream("clusters"))
                                : autodiff::range(0, votes.size());
  Accountant accountant = unspent;
  Rng noise = rng.stream("noise");
  const NoisyAnswers answers = ask(votes, questions, budget, accountant, noise);  // (step6)
  Votes asked;
  for (const size_t row : answers.rows()) asked.push_back(votes[row]);
  run.out().write("votes.private.csv", io::votes_csv(asked), io::Access::owner_only);

  // Step 7: what that cost.
  run.report.sections["data"] = {{"name", digits.name},
                                 {"generated", digits.name == "generated"},
                                 {"rows", digits.train.labels.size() + digits.test.labels.size()},
                                 {"features", image_side * image_side},
                                 {"teachers", teachers}};
  const report::Plot cost = commands::report_privacy(run, unspent, asked);  // (step7)

  // Steps 8 and 9: the student, and beside it a network that keeps no secret.
  PateOutcome outcome{student_data, *predictions, votes, answers, accountant};
  const size_t networks = options.no_baseline ? 1 : 2;
  cli::Progress progress = run.progress("student", networks * options.epochs);
  cli::in_parallel(networks, run.threads, [&](size_t job) {
    if (job == 1) {
      const Cnn baseline = train_non_private(digits.train, options.epochs, rng.stream("baseline"),
                                             outcome.baseline.recorder(digits.test, progress));
      outcome.baseline_on_student_test = grade(baseline, student_data.test).accuracy;
      return;
    }
    const AfterEpoch record = outcome.student.recorder(student_data.test, progress);
    if (!strong)
      return teach_as_the_tutorial(outcome, options.epochs, rng.stream("student"), record);
    teach_by_spreading(outcome, neighbour_graph(points), options.epochs, rng.stream("student"),
                       record);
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
