// Digits drawn from nothing, for machines that have no data set.
#pragma once

#include "methods/privacy/cnn.hpp"

namespace privacy {

LabelledImages generated_digits(std::size_t count, Rng rng);  // Wobbly pen strokes.

}  // namespace privacy
