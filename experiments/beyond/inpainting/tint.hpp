// The networks know only brightness. Colour is put back from round the edge of each hole.
#pragma once

#include "methods/images/gray.hpp"

namespace images {

// Fills the masked pixels ring by ring, each with the mean of its filled neighbours. What was under
// the mask plays no part; a picture that is all mask becomes 0.
Tensor inpaint(Tensor tint, const Gray& mask);

}  // namespace images
