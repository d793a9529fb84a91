#include "beyond/label_spreading/few_answers.hpp"

#include <algorithm>

#include "methods/stats/neighbours.hpp"

namespace privacy {

using std::size_t;

Indices representatives(const Tensor& points, size_t count, Rng rng) {
  Indices start = rng.permutation(points.shape(0));
  start.resize(std::min(count, start.size()));
  if (start.size() == points.shape(0)) return start;
  Tensor centres = autodiff::take_rows(points, start);
  const Indices sizes = stats::k_means(centres, points);
  Indices order = autodiff::range(0, start.size());
  std::ranges::stable_sort(order, std::greater(), [&](size_t k) { return sizes[k]; });

  const std::vector<Indices> central = stats::nearest(centres, points, 1);
  Indices rows;
  for (const size_t k : order) {
    if (std::ranges::count(rows, central[k][0]) == 0) rows.push_back(central[k][0]);
  }
  return rows;
}

Indices spread_answers(const Graph& graph, const NoisyAnswers& answers) {
  Tensor Y = autodiff::zeros({graph.size(), image_classes});
  for (size_t i = 0; i < answers.rows().size(); ++i) Y(answers.rows()[i], answers.labels()[i]) = 1;
  // With so few answers, nearly all of a score must come from neighbours, and from far away.
  return spread_labels(graph, Y, 0.99);
}

}  // namespace privacy
