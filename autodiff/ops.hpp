// Differentiable arithmetic. This header brings in every op.
#pragma once

#include "autodiff/conv.hpp"
#include "autodiff/shape_ops.hpp"
#include "autodiff/tape.hpp"

namespace autodiff {

// Element by element. Shapes broadcast as they do in NumPy.
Var operator+(Var a, Var b);
Var operator-(Var a, Var b);
Var operator*(Var a, Var b);
Var operator/(Var a, Var b);
Var operator*(Real c, Var x);
Var operator+(Var x, Real c);
Var operator-(Var x);

Var square(Var x);
Var abs(Var x);
Var exp(Var x);
Var log(Var x);
Var relu(Var x);
Var sigmoid(Var x);
Var tanh(Var x);

// On matrices.
Var matmul(Var a, Var b);
Var affine(Var x, Var weight, Var bias);  // x W + b
Var softmax(Var x);                       // Of each row.
Var log_softmax(Var x);

Var mean(Var x);
Var mean(Var x, std::size_t axis);

}  // namespace autodiff
