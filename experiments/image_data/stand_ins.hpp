// Pictures drawn from nothing, for machines that have no data sets.
#pragma once

#include "images/gray.hpp"
#include "privacy/cnn.hpp"

namespace io {

// Wobbly pen strokes.
privacy::LabelledImages generated_digits(std::size_t count, nn::Rng rng);

// Shaded ovals with eyes, hair and a mouth. Nobody's likeness.
images::Album generated_faces(std::size_t count, nn::Rng rng);

}  // namespace io
