// Not in the tutorial: ask few questions, and let the public images' own geometry do the rest.
#pragma once

#include "beyond/label_spreading/spreading.hpp"

namespace privacy {

// The rows nearest the centres of `count` k-means clusters, those of the largest clusters first.
Indices representatives(const Tensor& points, std::size_t count, Rng rng);

Indices spread_answers(const Graph& graph, const NoisyAnswers& answers);

}  // namespace privacy
