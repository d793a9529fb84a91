// Checks backward rules against the definition of a derivative.
#pragma once

#include "autodiff/tape.hpp"

namespace autodiff {

// The largest gap between the tape's gradient and central differences, relative to the size of the
// slopes, over every element of every parameter. On numbers near 1, a right rule gives under 1e-7
// in double (link blindfold::autodiff_double) and about 1e-3 in float. `output` may have any shape,
// and must be the same each time. It is weighted at random, so that a rule which mistreats g fails.
double gradient_error(const std::function<Var(Tape&)>& output, const Parameters& parameters);

}  // namespace autodiff
