#include "programs/pate/recipes.hpp"

#include "support/guarantee/budget.hpp"

namespace pate {

using namespace privacy;

double usual_epsilon(const std::string& recipe) {
  if (recipe == "strong") return 1.8;
  return recipe == "clusters" ? 0.1 : 1;
}

LabelSpreading::LabelSpreading(const ImageTask& task)
    : task_(task), unspent_(GnMax{task.options.sigma}, gaussian_orders(), task.options.delta) {
  check_budget(unspent_, task.options.epsilon, task.public_images.pixels.shape(0));
}

Indices LabelSpreading::predictions_of(std::size_t teacher) const {
  const auto& [private_images, public_images, options, rng] = task_;
  const Indices share = teacher_rows(private_images.labels.size(), options.teachers, teacher);
  const Cnn network =
      train_teacher(private_images.take(share), options.epochs, rng.stream("teacher", teacher));
  return predict(network, public_images.pixels);
}

LabelSpreading::Trained LabelSpreading::train(const Votes& votes,
                                              const AfterEpoch& after_epoch) const {
  const auto& [private_images, images, options, rng] = task_;

  // Step 6: ask about one image of each cluster, with as many clusters as the budget allows.
  const Tensor points = embedding_for_distances(images, options.features)(images.pixels);
  Accountant accountant = unspent_;
  const std::size_t clusters = accountant.affordable(options.epsilon, votes.size());
  const Indices questions = representatives(points, clusters, rng.stream("clusters"));
  Rng noise = rng.stream("noise");
  const NoisyAnswers answers = ask(votes, questions, options.epsilon, accountant, noise);

  // Steps 8 and 9: the answers spread to the images that look alike, and the student learns all.
  const Graph graph = neighbour_graph(points);
  const Cnn student = train_on_spread_labels(images, spread_answers(graph, answers), options.epochs,
                                             rng.stream("student"), after_epoch);
  return {questions, answers, accountant, graph, student};
}

ClusterVotes::ClusterVotes(const ImageTask& task)
    : task_(task),
      noise_(noise_within(noise_on_counts(task.public_images), task.options.epsilon,
                          task.options.delta)) {}

ClusterVotes::Trained ClusterVotes::train(const AfterEpoch& after_epoch) const {
  const auto& [private_images, images, options, rng] = task_;
  const ClusterVote vote =
      vote_in_clusters(private_images, images, options.features, noise_.sigma, rng);
  return {vote, train_on_spread_labels(images, vote.labels, options.epochs, rng.stream("student"),
                                       after_epoch)};
}

NoisyDescent::NoisyDescent(const ImageTask& task)
    : task_(task),
      embed_(embedding_for_classifying(task.public_images, task.options.features)),
      noise_(noise_within(noise_on_gradients(embed_.width(), image_classes), task.options.epsilon,
                          task.options.delta)) {}

Tensor NoisyDescent::train(const std::function<void(const Tensor&)>& after_step) const {
  const LabelledImages& images = task_.private_images;
  return descend_noisily(embed_(images.pixels), images.labels, one_row_each(images.labels.size()),
                         image_classes, noise_.sigma, task_.rng.stream("noise"), after_step);
}

}  // namespace pate
