// From pictures of any size to the 100 × 80 crops that the networks train on.
#pragma once

#include "methods/images/patches.hpp"

namespace images {

// Up to `most` crops of each picture, as many as its area warrants.
Pictures random_crops(const Pictures& pictures, std::size_t most, Rng rng);
// The same, but each round a flagged patch: in a large picture, most crops would miss the text.
Pictures crops_round_text(const Pictures& pictures, const PatchClassifier& classifier,
                          std::size_t most, Rng rng);

}  // namespace images
