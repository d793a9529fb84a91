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
Var operator-(Var x);

// With a plain number on either side.
Var operator*(Real c, Var x);
Var operator+(Var x, Real c);
inline Var operator*(Var x, Real c) { return c * x; }
inline Var operator+(Real c, Var x) { return x + c; }
inline Var operator-(Var x, Real c) { return x + -c; }
inline Var operator-(Real c, Var x) { return -x + c; }
inline Var operator/(Var x, Real c) { return x / tape_of(x).constant(full({}, c)); }
inline Var operator/(Real c, Var x) { return tape_of(x).constant(full({}, c)) / x; }

// These move the bookmark to a new node. The old one stays on the tape.
inline Var& operator+=(Var& x, const auto& y) { return x = x + y; }
inline Var& operator-=(Var& x, const auto& y) { return x = x - y; }
inline Var& operator*=(Var& x, const auto& y) { return x = x * y; }
inline Var& operator/=(Var& x, const auto& y) { return x = x / y; }

Var square(Var x);
Var sqrt(Var x);
Var pow(Var x, Real exponent);
Var abs(Var x);
Var exp(Var x);
Var log(Var x);
Var relu(Var x);
Var sigmoid(Var x);
Var tanh(Var x);
Var softplus(Var x);  // log(1 + eˣ)

// On matrices. With more than two axes, the first ones count a batch of them, and broadcast.
Var matmul(Var a, Var b);
Var batched_matmul(Var a, Var b);         // What matmul calls then.
Var affine(Var x, Var weight, Var bias);  // x W + b
Var softmax_along(Var x, std::size_t axis);
Var log_softmax_along(Var x, std::size_t axis);
inline Var softmax(Var x) { return softmax_along(x, x.shape().size() - 1); }  // Of each row.
inline Var log_softmax(Var x) { return log_softmax_along(x, x.shape().size() - 1); }

}  // namespace autodiff
