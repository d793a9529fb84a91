#include "tutorial_pate/strong.hpp"

#include "tutorial_pate/privacy_report.hpp"
#include "tutorial_pate/report.hpp"
#include "tutorial_pate/votes.hpp"

namespace pate {

using namespace privacy;

void strong_recipe(cli::Run& run, const Ensemble& ensemble, Accountant& accountant, double budget,
                   Features features, std::size_t epochs, bool baseline) {
  const PublicImages& images = ensemble.student_data.unlabelled;
  const Rng rng = run.rng();

  // Step 6: ask about one image of each cluster, with as many clusters as the budget allows.
  const Tensor points = embedding_for_distances(images, features)(images.pixels);
  const std::size_t clusters = accountant.affordable(budget, ensemble.votes.size());
  const Indices questions = representatives(points, clusters, rng.stream("clusters"));
  Rng noise = rng.stream("noise");
  const NoisyAnswers answers = ask(ensemble.votes, questions, budget, accountant, noise);

  // Step 7: what that cost.
  report_privacy(run, accountant);
  save_votes(run, ensemble.votes, std::span(questions).first(accountant.queries()));

  // Steps 8 and 9: the answers spread to the images that look alike, and the student learns all.
  Grading grading(run, ensemble.digits, ensemble.student_data, epochs, baseline ? epochs : 0);
  const Graph graph = neighbour_graph(points);
  train_on_spread_labels(images, spread_answers(graph, answers), epochs, rng.stream("student"),
                         grading.of_student());

  const Fewer fewer = labels_spread_from_fewer(ensemble.student_data, answers, graph);
  report_student(run, ensemble, answers, accountant, grading, fewer);
  run.finish();
}

}  // namespace pate
