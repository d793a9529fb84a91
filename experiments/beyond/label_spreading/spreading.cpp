#include "beyond/label_spreading/spreading.hpp"

#include <algorithm>
#include <cmath>

#include "autodiff/kernels.hpp"
#include "methods/privacy/warp.hpp"
#include "methods/stats/neighbours.hpp"
#include "nn/losses.hpp"

namespace privacy {

using std::size_t;

Graph neighbour_graph(const Tensor& points) {
  const std::vector<Indices> nearest = stats::nearest(points, points, 11);  // Itself, and ten more.
  Graph graph(nearest.size());
  for (size_t i = 0; i < nearest.size(); ++i) {
    for (const size_t j : nearest[i]) {
      if (j == i || std::ranges::count(graph[i], j) > 0) continue;
      graph[i].push_back(j);
      graph[j].push_back(i);
    }
  }
  return graph;
}

// [spread]
Indices spread_labels(const Graph& graph, const Tensor& Y, double from_neighbours) {
  const size_t classes = Y.shape(1);
  Tensor F = Y;
  for (int round = 0; round < 100; ++round) {
    Tensor next = static_cast<Real>(1 - from_neighbours) * Y;
    for (size_t i = 0; i < graph.size(); ++i) {
      for (const size_t j : graph[i]) {
        const Real weight = from_neighbours / std::sqrt(graph[i].size() * graph[j].size());
        for (size_t c = 0; c < classes; ++c) next(i, c) += weight * F(j, c);
      }
    }
    F = std::move(next);
  }
  // A class that happened to get more labels should not win more images.
  const Tensor mass = autodiff::sum_to(F, {classes}) + Real{1e-30};
  return nn::argmax(F / mass);
}
// [/spread]

// Jitter keeps the student from learning wrong labels by heart. But where images are all aligned,
// as clothes are, their exact place is worth learning too. So it moves every other image.
static Tensor half_jittered(const Tensor& pixels, Rng& rng) {
  constexpr size_t area = image_side * image_side;
  Tensor out = jittered(pixels, rng);
  for (size_t i = 1; i < pixels.shape(0); i += 2)
    std::copy_n(pixels.data() + i * area, area, out.data() + i * area);
  return out;
}

Cnn train_on_spread_labels(const PublicImages& images, const Indices& labels, size_t epochs,
                           const Rng& rng, const AfterEpoch& after_epoch) {
  // The non-private network's batch and rate.
  const Schedule schedule{.epochs = epochs,
                          .batch = 64,
                          .rate = 0.003,
                          .shuffle = true,
                          .cosine_decay = true,
                          .augment = half_jittered};
  return train_cnn({images.pixels, labels}, schedule, rng, after_epoch);
}

}  // namespace privacy
