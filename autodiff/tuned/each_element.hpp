// Loops over tensors, compiled for the widest vectors that the processor has.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

#include "autodiff/tuned/lanes.hpp"

namespace autodiff {

// Element i of the result is f(element i of x, element i of each of the others). All must have the
// same shape. Where f takes a reference, it may change that element.
Tensor for_each_element(auto f, const Tensor& x, auto&... others) {
  Tensor y = Tensor::from_shape(x.shape());
  const auto loop = [f, count = x.size()](Real* out, auto*... in) {
    const auto nearby = f;  // Or the compiler would read f's constants again after every store.
#pragma omp simd
    for (std::size_t i = 0; i < count; ++i) out[i] = nearby(in[i]...);
  };
  tuned::with_vectors([&](auto) { loop(y.data(), x.data(), others.data()...); });
  return y;
}

// As std::sqrt, for the square of any Real. A root is far quicker in float than in double, but such
// a square may not fit in a float. So it is split into m × 4ⁿ, whose root is √m × 2ⁿ.
inline Real square_root(double x) {
  if constexpr (std::is_same_v<Real, double>) return std::sqrt(x);
  const auto two_to_the = [](std::uint64_t n) { return std::bit_cast<double>((n + 1023) << 52); };
  const std::uint64_t exponent = std::bit_cast<std::uint64_t>(x) >> 52;  // It has 1023 added.
  const std::uint64_t n = (exponent + 1) / 2 - 512;
  const Real m = x * two_to_the(-n) * two_to_the(-n);
  return std::sqrt(m) * static_cast<Real>(two_to_the(n));
}

}  // namespace autodiff
