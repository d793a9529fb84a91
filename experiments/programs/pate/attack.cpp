#include "programs/pate/attack.hpp"

#include "autodiff/kernels.hpp"
#include "beyond/membership/membership.hpp"
#include "datasets/digits/digits.hpp"
#include "methods/stats/scores.hpp"
#include "nn/losses.hpp"
#include "programs/pate/recipes.hpp"
#include "support/cli/threads.hpp"
#include "support/guarantee/budget.hpp"
#include "support/guarantee/wording.hpp"
#include "support/io/errors.hpp"
#include "tools/private/fit_folder.hpp"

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

Target gradient_target(const ImageTask& task) {
  const NoisyDescent recipe(task);
  const Tensor W = recipe.train();
  return {"gradient",
          [=](const Tensor& pixels) { return autodiff::dot(recipe.features(pixels), W); },
          recipe.noise().epsilon(task.options.delta)};
}

Target clusters_target(const ImageTask& task) {
  const ClusterVotes recipe(task);
  const Cnn student = recipe.train().student;
  return {"clusters", [=](const Tensor& pixels) { return log_probabilities(student, pixels); },
          recipe.noise().epsilon(task.options.delta)};
}

// These teachers have learned the canaries, so they are not stored beside the experiment's.
Target strong_target(const cli::Run& run, const ImageTask& task) {
  const LabelSpreading recipe(task);
  std::vector<Indices> predictions(task.options.teachers);
  cli::Progress progress = run.progress("teachers", predictions.size());
  cli::in_parallel(predictions.size(), run.threads, [&](size_t t) {
    predictions[t] = recipe.predictions_of(t);
    progress.advance();
  });
  const LabelSpreading::Trained trained = recipe.train(count_votes(predictions, image_classes));
  return {"strong",
          [student = trained.student](const Tensor& pixels) {
            return log_probabilities(student, pixels);
          },
          trained.accountant.spent()};
}

Target train_target(const cli::Run& run, const std::string& recipe, const ImageTask& task) {
  if (recipe == "strong") return strong_target(run, task);
  return recipe == "clusters" ? clusters_target(task) : gradient_target(task);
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

report::Plot attack(cli::Run& run, const LabelledImages& test, double delta, const Target& target,
                    const Canaries& canaries, size_t guesses) {
  const std::vector<double> scores = suspicion(canaries, target.logits(canaries.ordinary.pixels));
  const size_t right = right_guesses(scores, canaries.planted, guesses);
  const double bound = refuted_epsilon({scores.size(), guesses, right}, delta);
  const bool claims = std::isfinite(target.claimed_epsilon);
  const cli::Json row = {
      {"name", target.name},
      {"accuracy", stats::agreement(nn::argmax(target.logits(test.pixels)), test.labels)},
      {"guesses", guesses},
      {"right", right},
      {"epsilon_lower_bound", bound},
      {"epsilon_claimed", claims ? cli::Json(target.claimed_epsilon) : cli::Json()}};
  run.report.sections["results"].push_back(row);
  run.report.summary->table.push_back(row);
  const std::string verdict =
      fmt::format("Against '{}', {} of {} guesses were right. {}{}", target.name, right, guesses,
                  bound > 0 ? fmt::format("With 95% confidence, its ε is above {:.2f}.",
                                          std::floor(100 * bound) / 100)
                            : "Luck could do as well.",
                  claims && bound <= target.claimed_epsilon
                      ? fmt::format(" The claim of ε = {:.2f} stands.", target.claimed_epsilon)
                      : "");
  run.report.notes.push_back(verdict);
  run.report.summary->meaning.push_back(verdict);
  if (bound > target.claimed_epsilon) {
    run.doubts.warn(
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
  RecipeOptions options;
  size_t canary_count = 1000;
  std::optional<size_t> guess_count, rows;
  cli::Flags& flags = run.flags;
  flags.choice("--dataset", dataset, {"mnist", "fashion", "generated"},
               "MNIST if it is there, else generated");
  flags.choice("--recipe", recipe, {"strong", "clusters", "gradient"},
               "The private recipe to attack");
  flags.number("--epsilon", epsilon, {0.01, 1e6},
               "Its budget (strong 1.8, clusters 0.1, gradient 1)");
  flags.number("--delta", options.delta, {1e-100, 0.5}, "The δ of the guarantee, and of the bound");
  flags.count("--canaries", canary_count, {2, 100'000}, "How many; about half are planted");
  flags.count("--guesses", guess_count, {1, 10'000},
              "Settle it before you see a result (a fifth of them)");
  flags.count("--rows", rows, {options.teachers, 1'000'000},
              "Train on the first N private images (all)");
  flags.count("--epochs", options.epochs, {1, 1000}, "For each network");
  run.parse();
  claim_output_beside_fit(run, "audit");

  Digits digits = load_digits(dataset, run.data_folder);
  const size_t available = digits.train.labels.size(), used = rows.value_or(available);
  const size_t guesses = guess_count.value_or(std::clamp<size_t>(canary_count / 5, 2, 10'000));
  if (used > available || used < options.teachers) {
    io::fail<io::UsageError>("{} has {} private images; --rows must be from {} up to that",
                             digits.name, available, options.teachers);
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
  options.epsilon = epsilon.value_or(usual_epsilon(recipe));
  const ImageTask task{digits.train, student_data.unlabelled, options, run.rng()};
  run.report.describe_data(
      digits.name, digits.generated, used,
      {{"canaries", canary_count}, {"planted", std::ranges::count(canaries.planted, 1)}});
  warn_of_large_delta(run, options.delta, used);

  const Target protected_one = train_target(run, recipe, task);
  cli::Progress progress = run.progress("network without privacy", options.epochs);
  const nn::Mlp network = train_unprotected(digits.train, options.epochs,
                                            run.rng().stream("unprotected"), progress.ticker());
  const Target unprotected{"non_private",
                           [&](const Tensor& pixels) { return logits_of(network, pixels); }};

  report_epsilon(run.report, {{"epsilon_independent", protected_one.claimed_epsilon}},
                 options.delta, {});
  run.report.summary = {
      fmt::format(
          "A membership attack. Each of {} images is given a wrong label, or not, by the toss of a "
          "coin. The attacker sees a trained model, and guesses the coins that it is surest of.",
          canary_count),
      cli::Json::array(),
      {"An audit can refute a claim of privacy, but cannot prove one."}};
  std::vector<report::Plot> plots;
  for (const Target* target : {&unprotected, &protected_one}) {
    plots.push_back(attack(run, student_data.test, options.delta, *target, canaries, guesses));
  }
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
