// Ops that copy, move or add up elements. They come in pairs, each the other's backward rule.
#pragma once

#include <utility>

#include "autodiff/tape.hpp"

namespace autodiff {

Var broadcast(Var x, const Shape& shape);
Shape common_shape(const char* op, const Shape& a, const Shape& b);
std::pair<Var, Var> broadcast_together(const char* op, Var a, Var b);
Var sum(Var x);
Var sum(Var x, std::size_t axis);  // The axis is dropped.
Var mean(Var x);
Var mean(Var x, std::size_t axis);

// Element i of the result is element `from[i]` of x, counting row by row.
Var gather(Var x, const Indices& from, const Shape& shape);
// Element i of x is added to element `to[i]` of a tensor of zeros.
Var scatter(Var x, const Indices& to, const Shape& shape);

Var reshape(Var x, const Shape& shape);
Var transpose(Var x);  // Of a matrix.
Var swap_axes(Var x, std::size_t i, std::size_t j);
Var concat_rows(const std::vector<Var>& parts);

}  // namespace autodiff
