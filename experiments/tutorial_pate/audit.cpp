#include "tutorial_pate/audit.hpp"

#include "autodiff/kernels.hpp"
#include "methods/privacy/clusters.hpp"
#include "methods/privacy/membership.hpp"
#include "methods/privacy/noisy_descent.hpp"
#include "methods/privacy/strong_student.hpp"
#include "nn/losses.hpp"
#include "support/cli/threads.hpp"
#include "support/io/errors.hpp"
#include "tutorial_pate/fit_folder.hpp"
#include "tutorial_pate/guarantee.hpp"
#include "tutorial_pate/recipes.hpp"
#include "tutorial_pate/strong.hpp"

namespace pate {
namespace {

using namespace privacy;
using std::size_t;

// All that the attacker gets of a trained model.
struct Target {
  std::string name;
  std::function<Tensor(const Tensor& pixels)> logits{};
  double claimed_epsilon = HUGE_VAL;
};

// Each is its recipe with the usual settings, and without the recipe's own report.

Target gradient_target(const cli::Run& run, const ImageTask& task) {
  const LabelledImages& train = task.digits.train;
  const Embedding embed = embedding_for_classifying(task.student_data.unlabelled, task.features);
  const Tensor x = embed(train.pixels);
  const GaussianNoise noise =
      noise_within(noise_on_gradients(x.shape(1), image_classes), task.epsilon, task.delta);
  const Tensor W = descend_noisily(x, train.labels, one_row_each(train.labels.size()),
                                   image_classes, noise.sigma, run.rng().stream("noise"));
  return {"gradient", [=](const Tensor& pixels) { return autodiff::dot(embed(pixels), W); },
          noise.epsilon(task.delta)};
}

auto student_of(const cli::Run& run, const ImageTask& task, const Indices& labels, size_t epochs) {
  const Cnn student = train_on_spread_labels(task.student_data.unlabelled, labels, epochs,
                                             run.rng().stream("student"));
  return [=](const Tensor& pixels) { return log_probabilities(student, pixels); };
}

Target clusters_target(const cli::Run& run, const ImageTask& task, size_t epochs) {
  const PublicImages& images = task.student_data.unlabelled;
  const GaussianNoise noise = noise_within(noise_on_counts(images), task.epsilon, task.delta);
  const ClusterVote vote =
      vote_in_clusters(task.digits.train, images, task.features, noise.sigma, run.rng());
  return {"clusters", student_of(run, task, vote.labels, epochs), noise.epsilon(task.delta)};
}

Target strong_target(const cli::Run& run, const ImageTask& task, size_t epochs) {
  const LabelledImages& train = task.digits.train;
  const PublicImages& images = task.student_data.unlabelled;
  Accountant accountant(GnMax{strong_sigma}, gaussian_orders(), task.delta);
  check_budget(accountant, task.epsilon, images.pixels.shape(0));
  const Tensor points = embedding_for_distances(images, task.features)(images.pixels);
  const Indices questions = representatives(
      points, accountant.affordable(task.epsilon, points.shape(0)), run.rng().stream("clusters"));

  std::vector<Indices> predictions(strong_teachers);
  cli::Progress progress = run.progress("teachers", strong_teachers);
  cli::in_parallel(strong_teachers, run.threads, [&](size_t t) {
    const LabelledImages shard = train.take(teacher_rows(train.labels.size(), strong_teachers, t));
    predictions[t] =
        predict(train_teacher(shard, epochs, run.rng().stream("teacher", t)), images.pixels);
    progress.advance();
  });
  Rng noise = run.rng().stream("noise");
  const NoisyAnswers answers =
      ask(count_votes(predictions, image_classes), questions, task.epsilon, accountant, noise);
  return {"strong", student_of(run, task, spread_answers(neighbour_graph(points), answers), epochs),
          accountant.spent()};
}

report::Plot suspicion_plot(const std::string& name, const std::vector<double>& scores,
                            const Indices& planted) {
  report::Plot plot{name,
                    "suspicion",
                    "share of canaries below",
                    {{"left out"}, {"planted", report::Mark::dashes}}};
  for (size_t side = 0; side < 2; ++side) {
    std::vector<double> own;
    for (size_t i = 0; i < scores.size(); ++i) {
      if (planted[i] == side) own.push_back(scores[i]);
    }
    std::ranges::sort(own);
    const size_t stride = own.size() / 200 + 1;  // Enough points for a smooth curve.
    for (size_t i = 0; i < own.size(); i += stride)
      plot.series[side].add(own[i], (i + 1.0) / own.size());
  }
  return plot;
}

report::Plot attack(cli::Run& run, const ImageTask& task, const Target& target,
                    const Canaries& canaries, size_t guesses) {
  const std::vector<double> scores = suspicion(canaries, target.logits(canaries.ordinary.pixels));
  const size_t right = right_guesses(scores, canaries.planted, guesses);
  const double bound = refuted_epsilon({scores.size(), guesses, right}, task.delta);
  const LabelledImages& test = task.student_data.test;
  const bool claims = std::isfinite(target.claimed_epsilon);
  run.report.sections["results"].push_back(
      {{"name", target.name},
       {"accuracy", agreement(nn::argmax(target.logits(test.pixels)), test.labels)},
       {"guesses", guesses},
       {"right", right},
       {"epsilon_lower_bound", bound},
       {"epsilon_claimed", claims ? cli::Json(target.claimed_epsilon) : cli::Json()}});
  run.report.notes.push_back(
      fmt::format("Against '{}', {} of {} guesses were right. {}{}", target.name, right, guesses,
                  bound > 0 ? fmt::format("With 95% confidence, its ε is above {:.2f}.",
                                          std::floor(100 * bound) / 100)
                            : "Luck could do as well.",
                  claims && bound <= target.claimed_epsilon
                      ? fmt::format(" The claim of ε = {:.2f} stands.", target.claimed_epsilon)
                      : ""));
  if (bound > target.claimed_epsilon) {
    run.warn(
        fmt::format("the attack refutes the claim of '{}', as it may by luck in one run of twenty; "
                    "if other seeds agree, the recipe has a fault",
                    target.name));
  }
  return suspicion_plot(target.name, scores, canaries.planted);
}

}  // namespace

void audit(cli::Run& run) {
  std::string dataset, recipe = "gradient";
  std::optional<double> epsilon;
  double delta = 1e-5;
  size_t canary_count = 1000, epochs = 20;
  std::optional<size_t> guess_count, rows;
  cli::Flags& flags = run.flags;
  flags.choice("--dataset", dataset, {"mnist", "fashion", "generated"},
               "MNIST if it is there, else generated");
  flags.choice("--recipe", recipe, {"strong", "clusters", "gradient"},
               "The private recipe to attack");
  flags.number("--epsilon", epsilon, {0.01, 1e6},
               "Its budget (strong 1.8, clusters 0.1, gradient 1)");
  flags.number("--delta", delta, {1e-100, 0.5}, "The δ of the guarantee, and of the bound");
  flags.count("--canaries", canary_count, {2, 100'000}, "How many; about half are planted");
  flags.count("--guesses", guess_count, {1, 10'000},
              "Settle it before you see a result (a fifth of them)");
  flags.count("--rows", rows, {strong_teachers, 1'000'000},
              "Train on the first N private images (all)");
  flags.count("--epochs", epochs, {1, 1000}, "For each network");
  run.parse();
  claim_output_beside_fit(run, "audit");

  Digits digits = load_digits(dataset, run.data_folder);
  const size_t available = digits.train.labels.size(), used = rows.value_or(available);
  const size_t guesses = guess_count.value_or(std::clamp<size_t>(canary_count / 5, 2, 10'000));
  if (used > available || used < strong_teachers) {
    io::fail<io::UsageError>("{} has {} private images; --rows must be from {} up to that",
                             digits.name, available, strong_teachers);
  }
  if (canary_count > used || guesses > canary_count) {
    io::fail<io::UsageError>(
        "{} --guesses, {} --canaries and {} --rows: none may be more than the next", guesses,
        canary_count, used);
  }
  if (used < available) digits.train = digits.train.take(autodiff::range(0, used));
  const Canaries canaries =
      plant_canaries(digits.train, canary_count, run.rng().stream("canaries"));
  const StudentData student_data = split_for_student(digits.test);
  const ImageTask task{
      digits, student_data, Features::gradients, epsilon.value_or(usual_epsilon(recipe)), delta, 0};
  run.report.describe_data(
      digits.name, digits.generated, used,
      {{"canaries", canary_count}, {"planted", std::ranges::count(canaries.planted, 1)}});
  warn_of_large_delta(run, delta, used);

  const Target protected_one = recipe == "gradient"   ? gradient_target(run, task)
                               : recipe == "clusters" ? clusters_target(run, task, epochs)
                                                      : strong_target(run, task, epochs);
  cli::Progress progress = run.progress("network without privacy", epochs);
  const nn::Mlp network =
      train_unprotected(digits.train, epochs, run.rng().stream("unprotected"), progress.ticker());
  const Target unprotected{"non_private",
                           [&](const Tensor& pixels) { return logits_of(network, pixels); }};

  report_epsilon(run, {{"epsilon_independent", protected_one.claimed_epsilon}}, delta, 0);
  run.report.sections["privacy"].erase("queries");
  const std::vector<report::Plot> plots{attack(run, task, unprotected, canaries, guesses),
                                        attack(run, task, protected_one, canaries, guesses)};
  run.report.add_plots("canaries.svg",
                       "Suspicion is a canary's logit for its wrong label, less that for its right "
                       "one. The further apart the curves, the more the model gives away.",
                       plots, 2);
  run.report.notes.emplace_back(
      "An audit can refute a claim, but cannot prove one: a better attack may exist. The noise was "
      "seeded, so that the run repeats; the attack does not use the seed.");
  run.finish();
}

}  // namespace pate
