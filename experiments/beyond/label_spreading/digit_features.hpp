// Coordinates in which images of one digit lie close together. Only public images shape them.
#pragma once

#include "methods/privacy/tutorial.hpp"
#include "methods/stats/pca.hpp"

namespace privacy {

enum class Features { gradients, pixels };

struct Embedding {
  // A row of length 1 for each image, which depends on no other image.
  Tensor operator()(const Tensor& pixels) const;
  std::size_t width() const { return projection.offset.size(); }

  Features features;
  stats::Projection projection;
};

// 50 numbers an image, in which to find neighbours.
Embedding embedding_for_distances(const PublicImages& images, Features features);
// 200, with the faint ones made louder, for a linear classifier.
Embedding embedding_for_classifying(const PublicImages& images, Features features);

}  // namespace privacy
