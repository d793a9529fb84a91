// Not in the tutorial: a few noisy labels spread to the public images that look alike.
#pragma once

#include "methods/privacy/tutorial.hpp"

namespace privacy {

// Each point's ten nearest neighbours, and the points that have it among theirs.
using Graph = std::vector<Indices>;
Graph neighbour_graph(const Tensor& points);

// A class for every point, by letting the labels flow along the graph (Zhou et al., 2003). Y has a
// row for each point, with a 1 for its label if it has one.
Indices spread_labels(const Graph& graph, const Tensor& Y, double from_neighbours);

Cnn train_on_spread_labels(const PublicImages& images, const Indices& labels, std::size_t epochs,
                           const Rng& rng, const AfterEpoch& after_epoch = nullptr);

}  // namespace privacy
