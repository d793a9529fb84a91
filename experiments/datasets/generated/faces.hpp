// Faces drawn from nothing, for machines that have no data set.
#pragma once

#include "methods/images/gray.hpp"

namespace images {

// Shaded ovals with eyes, hair and a mouth. Nobody's likeness. An `attribute` of 1 makes a face
// rounder, its eyes further apart, and its mouth wider and higher: each by less than faces vary.
Pictures generated_faces(std::size_t count, Rng rng, double attribute = 0);

}  // namespace images
