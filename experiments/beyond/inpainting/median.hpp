// Not in the paper: removing text with a median filter.
#pragma once

#include "methods/images/autoencoders.hpp"

namespace images {

// The baseline that learns nothing: each pixel becomes the median of the 9 × 9 around it.
struct MedianFilter {
  static constexpr int window = patch_side + 8;
  Var operator()(Var surroundings) const;
};

// With no pairs to validate on, the median filter's output stands in for the clean picture. It is
// blurry, but it has no text, and that is enough to tell a good checkpoint from one gone astray.
double distance_from_median(const Painter& painter, const Unpaired& held_out);

}  // namespace images
