#include "programs/pate/our_experiments.hpp"

#include "autodiff/kernels.hpp"
#include "methods/stats/scores.hpp"
#include "nn/losses.hpp"
#include "support/cli/threads.hpp"
#include "support/guarantee/privacy_report.hpp"
#include "support/guarantee/votes.hpp"
#include "support/guarantee/wording.hpp"
#include "tools/private/descent_report.hpp"
#include "tutorial_pate/report.hpp"
#include "tutorial_pate/stored_teachers.hpp"

namespace pate {

namespace {

using namespace privacy;
using std::size_t;

struct Experiment {
  cli::Run& run;
  const Digits& digits;
  const StudentData& data;
  const ImageTask& task;
  size_t baseline_epochs;
};

// Calls train_student, while a second thread trains the network with no privacy.
Baseline beside_baseline(const Experiment& e, size_t student_epochs,
                         const std::function<void(cli::Progress&)>& train_student) {
  cli::Progress progress = e.run.progress("student", student_epochs + e.baseline_epochs);
  Baseline baseline;
  std::future<void> trained = cli::in_background(e.run.threads, [&] {
    baseline = train_baseline(e.digits, e.data, e.baseline_epochs, e.run.rng(), progress);
  });
  train_student(progress);
  trained.get();
  return baseline;
}

bool label_spreading(const Experiment& e) {
  const RecipeOptions& options = e.task.options;
  const LabelSpreading recipe(e.task);
  StoredTeachers stored(e.run, e.digits, e.data.unlabelled, options.teachers, options.epochs);
  for (size_t t = 0; t < options.teachers; ++t)
    stored.add([&recipe, t] { return recipe.predictions_of(t); });
  const std::optional<std::vector<Indices>> predictions = stored.complete();
  if (!predictions) return false;
  const Votes votes = count_votes(*predictions, image_classes);

  History student;
  std::optional<LabelSpreading::Trained> trained;
  const Baseline baseline = beside_baseline(e, options.epochs, [&](cli::Progress& progress) {
    trained = recipe.train(votes, recorder(student, e.data.test, progress));
  });
  const NoisyAnswers& answers = trained->answers;
  const Accountant& accountant = trained->accountant;

  LearningCurve curve{"spread labels"};
  for (size_t quarter = 1; quarter <= 4; ++quarter) {
    const size_t count = (quarter * answers.rows().size() + 3) / 4;
    const Indices spread = spread_answers(trained->graph, answers.first(count));
    curve.points.push_back({count, stats::agreement(spread, e.data.answer_key)});
  }

  report_privacy(e.run.report, accountant);
  save_votes(e.run, votes, std::span(trained->questions).first(accountant.queries()));
  report_teachers(
      e.run.report, {e.data, *predictions, votes, answers, accountant, curve, student, baseline},
      fmt::format("Our recipe 'strong': {} teachers answer only {} questions, the answers spread "
                  "to public images that look alike, and a student learns from all of those.",
                  options.teachers, answers.rows().size()));
  return true;
}

void report_counts(report::Report& report, const Tensor& counts, const GaussianNoise& noise) {
  Tensor top = autodiff::row_maxima(counts);
  std::ranges::sort(top.storage(), std::greater());
  const double bar = convincing * noise.sigma;
  report::Series winners{"noisy top count"},
      threshold{"needed for a label", report::Mark::dashes, report::gray};
  for (std::size_t k = 0; k < top.size(); ++k) winners.add(k + 1, top.flat(k));
  threshold.add(1, bar);
  threshold.add(top.size(), bar);
  report.sections["mechanism"] = {
      {"name", "clusters"},
      {"clusters", top.size()},
      {"labelled_clusters",
       std::ranges::count_if(winners.y, [=](double count) { return count >= bar; })},
      {"sensitivity", noise.sensitivity},
      {"sigma", noise.sigma}};
  report.add_plots(
      "clusters.svg", "A cluster under the dashed line takes its labels from its neighbours.",
      {{"Each cluster's winner", "clusters, strongest first", "votes", {winners, threshold}}});
}

void cluster_votes(const Experiment& e) {
  const RecipeOptions& options = e.task.options;
  const ClusterVotes recipe(e.task);
  History student;
  ClusterVote vote;
  const Baseline baseline = beside_baseline(e, options.epochs, [&](cli::Progress& progress) {
    vote = recipe.train(recorder(student, e.data.test, progress)).vote;
  });

  report::Report& report = e.run.report;
  report_seeded_noise(report, recipe.noise(), options.delta);
  report_counts(report, vote.counts, recipe.noise());
  const cli::Json labels = {{"name", "spread_labels"},
                            {"accuracy", stats::agreement(vote.labels, e.data.answer_key)},
                            {"images", vote.labels.size()}};
  report_student(report, cli::Json::array({labels}),
                 {e.data, student, baseline, recipe.noise().epsilon(options.delta), options.delta},
                 "Our recipe 'clusters': each private image votes once, in its nearest cluster of "
                 "public images. The noisy counts label those, and a student learns from them.");
}

void noisy_descent(const Experiment& e) {
  const double delta = e.task.options.delta;
  const NoisyDescent recipe(e.task);
  const LabelledImages& test = e.data.test;
  const Tensor test_x = recipe.features(test.pixels);
  History student;
  const Baseline baseline = beside_baseline(e, descent_steps, [&](cli::Progress& progress) {
    recipe.train([&](const Tensor& W) {
      nn::Tape tape;
      const Var logits = tape.constant(autodiff::dot(test_x, W));
      student.grades.push_back({nn::cross_entropy(logits, test.labels).item(),
                                stats::agreement(nn::argmax(logits.value()), test.labels)});
      progress.advance();
    });
  });

  report::Report& report = e.run.report;
  report_seeded_noise(report, recipe.noise(), delta);
  report.sections["mechanism"] = describe_descent(recipe.noise(), e.digits.train.labels.size());
  report_student(
      report, cli::Json::array(), {e.data, student, baseline, recipe.noise().epsilon(delta), delta},
      "Our recipe 'gradient': the student is a linear classifier on features learned from the "
      "public images. It descends a clipped, noisy gradient of the private ones.");
  report.notes.emplace_back(
      "The row 'student' is the linear classifier. Each of its steps is an epoch, and a query. Its "
      "features were learned from the public images, which most published figures do without.");
}

}  // namespace

bool our_experiment(cli::Run& run, const std::string& recipe, const std::string& dataset,
                    const RecipeOptions& options, bool baseline) {
  const Digits digits = load_digits(dataset, run.data_folder);
  const StudentData data = split_for_student(digits.test);
  const ImageTask task{digits.train, data.unlabelled, options, run.rng()};
  const Experiment experiment{run, digits, data, task, baseline ? options.epochs : 0};

  if (recipe == "strong") {
    describe_digits(run, digits, options.delta, options.teachers);
    return label_spreading(experiment);
  }
  describe_digits(run, digits, options.delta);
  if (recipe == "clusters") cluster_votes(experiment);
  if (recipe == "gradient") noisy_descent(experiment);
  return true;
}

}  // namespace pate
