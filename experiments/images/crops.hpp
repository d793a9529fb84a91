// From pictures of any size to the 100 × 80 crops that the networks train on.
#pragma once

#include "images/patches.hpp"

namespace images {

// Up to `most` crops of each picture, as many as its area warrants.
Album random_crops(const Album& pictures, std::size_t most, Rng rng);
// The same, but each round a flagged patch: in a large picture, most crops would miss the text.
Album crops_round_text(const Album& pictures, const PatchClassifier& classifier, std::size_t most,
                       Rng rng);

}  // namespace images
