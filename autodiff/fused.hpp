// Two ops in one node, for the one model whose tape would not fit in the cache otherwise.
#pragma once

#include "autodiff/tape.hpp"

namespace autodiff {

// affine(relu(x), weight, bias). It works relu(x) out again on the way back instead of keeping it.
Var relu_affine(Var x, Var weight, Var bias);

}  // namespace autodiff
