// The names that the paper's methods, for tables and for images, use without a namespace.
#pragma once

#include "nn/layers.hpp"

namespace fairness {
inline namespace vocabulary {

using autodiff::Indices;
using autodiff::Parameters;
using autodiff::Real;
using autodiff::Tape;
using autodiff::Tensor;
using autodiff::Var;
using nn::Rng;

using Tick = std::function<void()>;  // Called after each step, for a progress bar.

}  // namespace vocabulary
}  // namespace fairness
