// Several ops at once, which spares an MLP two passes over its hidden layer.
#pragma once

#include "autodiff/tape.hpp"

namespace autodiff {

// affine(relu(affine(x, w1, b1)), w2, b2), writing the hidden layer once and its gradient once.
Var two_layers(Var x, Var w1, Var b1, Var w2, Var b2);

}  // namespace autodiff
