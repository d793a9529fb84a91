// PATE: teachers learn from private images, and a student learns only from their noisy vote.

#include "tables/predict.hpp"
#include "tutorial_pate/audit.hpp"
#include "tutorial_pate/epsilon.hpp"
#include "tutorial_pate/fit.hpp"
#include "tutorial_pate/fit_folder.hpp"
#include "tutorial_pate/guarantee.hpp"
#include "tutorial_pate/privacy_report.hpp"
#include "tutorial_pate/recipes.hpp"
#include "tutorial_pate/report.hpp"
#include "tutorial_pate/strong.hpp"
#include "tutorial_pate/votes.hpp"

namespace {

using namespace pate;
using namespace privacy;

void experiment(cli::Run& run) {
  std::string dataset, recipe = "tutorial", features = "gradients";
  std::optional<std::size_t> teacher_count;
  std::optional<double> epsilon;
  std::size_t epochs = 20;
  double delta = 1e-5, gamma = 0.2, sigma = strong_sigma;
  bool no_baseline = false;
  cli::Flags& flags = run.flags;
  flags.choice("--dataset", dataset, {"mnist", "fashion", "generated"},
               "MNIST if it is there, else generated");
  flags.choice("--recipe", recipe, {"tutorial", "strong", "clusters", "gradient"},
               "Ask teachers about every image or a few; or do without them");
  flags.count("--teachers", teacher_count, {1, 10'000}, "How many (tutorial 100, strong 250)");
  flags.count("--epochs", epochs, {1, 1000}, "For the teachers, the student and the baseline");
  flags.number("--epsilon", epsilon, {0.01, 1e6},
               "The data-independent budget (strong 1.8, clusters 0.1, gradient 1)");
  flags.number("--delta", delta, {1e-100, 0.5}, "The δ of the guarantee");
  flags.number("--gamma", gamma, {1e-6, 100}, "tutorial: the Laplace noise has scale 1/γ");
  flags.number("--sigma", sigma, {0.01, 1e6}, "strong: the Gaussian noise's deviation");
  flags.choice("--features", features, {"gradients", "pixels"},
               "All but tutorial: how an image is described");
  flags.toggle("--no-baseline", no_baseline, "Skip the non-private network");
  run.parse(cli::Writes::files_in_shards);
  const bool strong = recipe == "strong", with_teachers = strong || recipe == "tutorial";
  const std::string with = "with --recipe " + recipe;
  if (recipe != "tutorial") flags.refuse({"--gamma"}, with);
  if (recipe == "tutorial") flags.refuse({"--features"}, with);
  if (!strong) flags.refuse({"--sigma"}, with);
  if (!with_teachers) flags.refuse({"--teachers"}, with);
  if (!with_teachers && !run.shard.whole()) flags.refuse({"--shard"}, with);
  if (!with_teachers) run.shard = {};  // Copies that a scheduler starts must not share a folder.
  claim_output_beside_fit(run, "experiment");
  const double budget = epsilon.value_or(usual_epsilon(recipe));
  const Features alike = features == "pixels" ? Features::pixels : Features::gradients;
  const std::size_t baseline_epochs = no_baseline ? 0 : epochs;
  const Rng rng = run.rng();

  // Steps 1 and 2: the training images are private, and most of the test images become public.
  const Digits digits = load_digits(dataset, run.data_folder);
  const StudentData student_data = split_for_student(digits.test);
  const PublicImages& images = student_data.unlabelled;
  run.report.describe_data(digits.name, digits.generated,
                           digits.train.labels.size() + digits.test.labels.size(),
                           {{"features", image_side * image_side}});
  warn_of_large_delta(run, delta, digits.train.labels.size());
  const ImageTask task{digits, student_data, alike, budget, delta, baseline_epochs};
  if (recipe == "clusters") return clusters_recipe(run, task, epochs);
  if (recipe == "gradient") return gradient_recipe(run, task);

  const std::size_t teachers = teacher_count.value_or(strong ? strong_teachers : 100);
  run.report.sections["data"]["teachers"] = teachers;
  Accountant accountant = strong ? Accountant(GnMax{sigma}, gaussian_orders(), delta)
                                 : Accountant(LnMax{gamma}, moment_orders(8), delta);
  check_budget(accountant, budget, images.pixels.shape(0));

  // Steps 3 to 5: the teachers learn apart, and vote on the public images.
  const auto predictions = teachers_predictions(run, digits, images, teachers, epochs);
  if (!predictions) return;  // This call was one shard.
  const Votes votes = count_votes(*predictions, image_classes);
  const Ensemble ensemble{digits, student_data, *predictions, votes};
  if (strong) return strong_recipe(run, ensemble, accountant, budget, alike, epochs, !no_baseline);

  // Step 6: a noisy label for each public image, until any budget runs out.
  const Indices questions = autodiff::range(0, votes.size());
  Rng noise = rng.stream("noise");
  const NoisyAnswers answers = ask(votes, questions, budget, accountant, noise);  // (step6)

  // Step 7: what that cost.
  report_privacy(run, accountant);  // (step7)
  save_votes(run, votes, std::span(questions).first(accountant.queries()));

  // Steps 8 and 9: the student learns the noisy labels.
  Grading grading(run, digits, student_data, epochs, baseline_epochs);
  train_student(images, answers, epochs, rng.stream("student"), grading.of_student());

  const Fewer fewer = students_of_fewer(student_data, answers, grading, rng.stream("student"));
  report_student(run, ensemble, answers, accountant, grading, fewer);
  run.finish();
}

}  // namespace

int main(int argc, char** argv) {
  return cli::run_program(
      argc, argv, "pate",
      {{"",
        "Trains a student from private teachers' noisy votes, and accounts for the privacy spent.",
        "pate --dataset mnist --recipe strong --epsilon 1.8", experiment},
       {"audit",
        "Attacks a network without privacy and a private recipe, and says what ε that proves.",
        "pate audit --dataset mnist --recipe gradient --epsilon 1", audit},
       {"epsilon", "Works out ε from a file of votes.",
        "pate epsilon votes.csv --mechanism lnmax --gamma 0.2", epsilon_of_votes},
       {"fit", "Learns from a private table, within a budget.",
        "pate fit patients.csv --public survey.csv --label diagnosis --positive yes --epsilon 2",
        fit},
       {"predict", "Scores a table with a fitted model.",
        "pate predict results/pate/model.safetensors new.csv > decisions.csv", tables::predict}});
}
