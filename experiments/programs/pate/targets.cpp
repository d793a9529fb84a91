#include "programs/pate/targets.hpp"

#include "autodiff/kernels.hpp"
#include "beyond/membership/gradient_canaries.hpp"
#include "methods/stats/scores.hpp"
#include "nn/losses.hpp"
#include "programs/pate/dpsgd_recipe.hpp"
#include "support/cli/threads.hpp"

namespace pate {
namespace {

using namespace privacy;
using std::size_t;

// All that this attacker gets of a trained model is its logits.
Target final_model(const AuditTask& audit, const std::string& name,
                   const std::function<Tensor(const Tensor& pixels)>& logits,
                   double claimed_epsilon = HUGE_VAL) {
  return {name, stats::agreement(nn::argmax(logits(audit.test.pixels)), audit.test.labels),
          suspicion(audit.canaries, logits(audit.canaries.ordinary.pixels)), audit.canaries.planted,
          claimed_epsilon};
}

Target unprotected_target(const AuditTask& audit) {
  const ImageTask& task = audit.task;
  cli::Progress progress = audit.run.progress("network without privacy", task.options.epochs);
  const nn::Mlp network = train_unprotected(task.private_images, task.options.epochs,
                                            task.rng.stream("unprotected"), progress.ticker());
  return final_model(audit, "non_private", std::bind_front(logits_of, network));
}

Target gradient_target(const AuditTask& audit) {
  const NoisyDescent recipe(audit.task);
  const Tensor W = recipe.train();
  const auto logits = [&](const Tensor& pixels) {
    return autodiff::dot(recipe.features(pixels), W);
  };
  return final_model(audit, "gradient", logits, recipe.noise().epsilon(audit.task.options.delta));
}

Target clusters_target(const AuditTask& audit) {
  const ClusterVotes recipe(audit.task);
  return final_model(audit, "clusters", std::bind_front(log_probabilities, recipe.train().student),
                     recipe.noise().epsilon(audit.task.options.delta));
}

// These teachers have learned the canaries, so they are not stored beside the experiment's.
Target strong_target(const AuditTask& audit) {
  const LabelSpreading recipe(audit.task);
  std::vector<Indices> predictions(audit.task.options.teachers);
  cli::Progress progress = audit.run.progress("teachers", predictions.size());
  cli::in_parallel(predictions.size(), audit.run.threads, [&](size_t t) {
    predictions[t] = recipe.predictions_of(t);
    progress.advance();
  });
  const LabelSpreading::Trained trained = recipe.train(count_votes(predictions, image_classes));
  return final_model(audit, "strong", std::bind_front(log_probabilities, trained.student),
                     trained.accountant.spent());
}

// One private training run, with canaries of both kinds, meets two attackers.
std::vector<Target> dpsgd_targets(const AuditTask& audit) {
  const LabelledImages& all_images = audit.task.private_images;
  const Rng& rng = audit.task.rng;
  // The settings follow from the count before any canary is left out, so the coins change none.
  const DpSgdRecipe recipe(all_images.labels.size(), audit.task.options, rng);
  recipe.describe(audit.run.report);
  const LabelledImages images = without_unplanted(all_images, audit.canaries);
  const Tensor x = nn::evaluate(as_ink, images.pixels);
  // These take no image, so there can be more. The more there are, the surer the surest guesses.
  const size_t count = std::min<size_t>(5 * audit.canaries.planted.size(), 10'000);
  GradientCanaries in_updates(x, dpsgd_units, count, rng.stream("gradient canaries"));

  cli::Progress progress = audit.run.progress("training", 2 * recipe.settings.noise.steps);
  nn::Mlp plain = recipe.untrained;
  std::future<void> plain_trained = cli::in_background(audit.run.threads, [&] {
    train_dpsgd(plain.parameters(), labelled_rows(plain, x, images.labels),
                without_privacy(recipe.settings), rng,
                [&](const Gradients&) { progress.advance(); });
  });
  nn::Mlp network = recipe.untrained;
  const PrivateRows rows = in_updates.added_to(labelled_rows(network, x, images.labels));
  train_dpsgd(network.parameters(), rows, recipe.settings, rng, [&](const Gradients& sum) {
    in_updates.watch(sum);
    progress.advance();
  });
  plain_trained.get();

  const Target model =
      final_model(audit, "dpsgd", std::bind_front(logits_of, network), recipe.epsilon);
  return {
      final_model(audit, "non_private", std::bind_front(logits_of, plain)),
      model,
      {"dpsgd_updates", model.accuracy, in_updates.suspicions, in_updates.planted, recipe.epsilon}};
}

}  // namespace

std::vector<Target> train_targets(const std::string& recipe, const AuditTask& audit) {
  if (recipe == "dpsgd") return dpsgd_targets(audit);
  const Target protected_one = recipe == "strong"     ? strong_target(audit)
                               : recipe == "clusters" ? clusters_target(audit)
                                                      : gradient_target(audit);
  return {unprotected_target(audit), protected_one};
}

}  // namespace pate
