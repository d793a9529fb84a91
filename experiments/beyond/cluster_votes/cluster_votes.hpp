// Not in the tutorial: every private image is a teacher that votes once, in its nearest cluster.
#pragma once

#include "beyond/label_spreading/digit_features.hpp"
#include "methods/privacy/gaussian.hpp"

namespace privacy {

// The one release, with σ yet to be calibrated.
GaussianNoise noise_on_counts(const PublicImages& images);

// For each centre and class, how many private points are nearest to it and have that label, plus
// noise. Nothing else looks at them.
Tensor noisy_counts(const Tensor& centres, const Tensor& points, const Indices& labels,
                    double sigma, Rng& noise);

// Noise alone takes one of ten empty counts this many deviations up in one cluster out of sixteen.
constexpr double convincing = 2.5;

struct ClusterVote {
  Tensor counts;   // With their noise.
  Indices labels;  // For each public image.
};
ClusterVote vote_in_clusters(const LabelledImages& secret, const PublicImages& images,
                             Features features, double sigma, const Rng& rng);

}  // namespace privacy
