// Ways to look at a tape.
#pragma once

#include <string>

#include "autodiff/tape.hpp"

namespace autodiff {

// One line a node, such as "v2 = mul(v0, v1) = 6".
std::string to_text(const Tape& tape);

// A Graphviz graph. Draw it with `dot -Tsvg`.
std::string to_dot(const Tape& tape);

}  // namespace autodiff
