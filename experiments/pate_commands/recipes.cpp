#include "pate_commands/recipes.hpp"

#include "data/errors.hpp"
#include "privacy/digit_features.hpp"
#include "privacy/strong_student.hpp"

namespace commands {
namespace {

using namespace privacy;
using std::size_t;

// Ask about every image, and train on the answers as they are.
Recipe tutorial(double gamma, double delta, size_t epochs, const Rng& rng) {
  const auto questions = [](const PublicImages&, size_t count) {
    return autodiff::range(0, count);
  };
  const auto teach = [=](PateOutcome& o, const AfterEpoch& record) {
    const StudentData& data = o.student_data;
    const Rng student = rng.stream("student");
    train_student(data.unlabelled, o.answers, epochs, student, record);
    o.fewer_name = "student";
    const size_t all = o.answers.rows().size();
    for (const size_t count : {all / 90, all / 30, all / 9, all / 3}) {
      if (count == 0) continue;
      const Cnn lesser = train_student(data.unlabelled, o.answers.first(count), epochs, student);
      o.with_fewer.emplace_back(count, grade(lesser, data.test).accuracy);
    }
    o.with_fewer.emplace_back(all, o.student.grades.back().accuracy);
  };
  return {100, HUGE_VAL, {LnMax{gamma}, moment_orders(8), delta}, questions, teach};
}

// Ask about one image of each cluster, and spread the answers to the images that look alike.
Recipe strong(double sigma, double delta, Features features, size_t epochs, const Rng& rng) {
  const auto points = std::make_shared<Tensor>();  // Made for the questions, and kept for teaching.
  const auto questions = [=](const PublicImages& images, size_t count) {
    *points = embed(images, features);
    return representatives(*points, count, rng.stream("clusters"));
  };
  const auto teach = [=](PateOutcome& o, const AfterEpoch& record) {
    const PublicImages& images = o.student_data.unlabelled;
    const Graph graph = neighbour_graph(*points);
    train_strong_student(images, graph, o.answers, epochs, rng.stream("student"), record);
    o.fewer_name = "spread labels";
    for (size_t quarter = 1; quarter <= 4; ++quarter) {
      const size_t count = (quarter * o.answers.rows().size() + 3) / 4;
      const Indices spread = spread_labels(graph, o.answers.first(count), image_classes);
      o.with_fewer.emplace_back(count, agreement(spread, o.student_data.answer_key));
    }
  };
  return {250, 1.8, {GnMax{sigma}, gaussian_orders(), delta}, questions, teach};
}

}  // namespace

PateOptions start_experiment(cli::Run& run) {
  std::string dataset, name = "tutorial", features = "gradients";
  std::optional<size_t> teachers;
  std::optional<double> budget;
  size_t epochs = 20;
  double delta = 1e-5, gamma = 0.2, sigma = 40;
  bool no_baseline = false;
  cli::Flags& flags = run.flags;
  flags.choice("--dataset", dataset, {"mnist", "fashion", "generated"},
               "MNIST if it is there, else generated");
  flags.choice("--recipe", name, {"tutorial", "strong"}, "Ask about every image, or about a few");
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
  if (name == "strong") flags.refuse({"--gamma"}, "with --recipe strong");
  if (name != "strong") flags.refuse({"--sigma", "--features"}, "with --recipe tutorial");

  const Features alike = features == "pixels" ? Features::pixels : Features::gradients;
  Recipe recipe = name == "strong" ? strong(sigma, delta, alike, epochs, run.rng())
                                   : tutorial(gamma, delta, epochs, run.rng());
  recipe.teachers = teachers.value_or(recipe.teachers);
  recipe.budget = budget.value_or(recipe.budget);
  if (recipe.unspent.affordable(recipe.budget, 1) == 0) {
    io::fail<io::WrongCall>("one query costs ε = {:.3f}; raise --epsilon, or add noise",
                            recipe.unspent.independent_after(1).epsilon);
  }
  return {dataset, epochs, !no_baseline, recipe};
}

}  // namespace commands
