#include "beyond/cluster_votes/cluster_votes.hpp"

#include <algorithm>
#include <numbers>

#include "beyond/label_spreading/spreading.hpp"
#include "methods/stats/neighbours.hpp"
#include "nn/losses.hpp"

namespace privacy {

using std::size_t;

// With under nine public images each, the centres would be little more than single images.
static size_t most_clusters(const PublicImages& images) {
  return std::max(images.pixels.shape(0) / 9, image_classes);
}

// A replaced image takes one vote from one count, and gives it to another.
GaussianNoise noise_on_counts(const PublicImages& images) {
  return {std::numbers::sqrt2, 1, most_clusters(images) * image_classes};
}

// [cluster-counts]
Tensor noisy_counts(const Tensor& centres, const Tensor& points, const Indices& labels,
                    double sigma, Rng& noise) {
  Tensor counts = autodiff::zeros({centres.shape(0), image_classes});
  const std::vector<Indices> cluster = stats::nearest(points, centres, 1);
  for (size_t i = 0; i < labels.size(); ++i) counts(cluster[i][0], labels[i]) += 1;
  for (Real& count : counts.storage()) count += sigma * noise.normal();
  return counts;
}
// [/cluster-counts]

// [clusters]
ClusterVote vote_in_clusters(const LabelledImages& secret, const PublicImages& images,
                             Features features, double sigma, const Rng& rng) {
  // Public: as many clusters as leave 6σ votes in the average one.
  const Embedding embed = embedding_for_distances(images, features);
  const Tensor points = embed(images.pixels);
  Indices start = rng.stream("clusters").permutation(points.shape(0));
  start.resize(
      std::clamp<double>(secret.labels.size() / (6 * sigma), image_classes, most_clusters(images)));
  Tensor centres = autodiff::take_rows(points, start);
  stats::k_means(centres, points);

  // Private: the vote.
  Rng noise = rng.stream("noise");
  const Tensor counts = noisy_counts(centres, embed(secret.pixels), secret.labels, sigma, noise);

  // Post-processing: a public image takes its cluster's winner, if noise alone seldom makes one.
  const Indices winner = nn::argmax(counts);
  const std::vector<Indices> cluster = stats::nearest(points, centres, 1);
  Tensor Y = autodiff::zeros({points.shape(0), image_classes});
  for (size_t i = 0; i < cluster.size(); ++i) {
    const size_t k = cluster[i][0];
    if (counts(k, winner[k]) >= convincing * sigma) Y(i, winner[k]) = 1;
  }
  return {counts, spread_labels(neighbour_graph(points), Y, 0.95)};
}
// [/clusters]

}  // namespace privacy
