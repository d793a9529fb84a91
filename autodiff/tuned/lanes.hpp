// As many numbers as one vector register holds. GCC and Clang do arithmetic on all of them at once.
#pragma once

#include <cstring>

#include "autodiff/tensor.hpp"

namespace autodiff::tuned {

#ifdef __AVX__
constexpr std::size_t register_bytes = 32;
#else
constexpr std::size_t register_bytes = 16;
#endif

using Lanes [[gnu::vector_size(register_bytes)]] = Real;
constexpr std::size_t lanes = register_bytes / sizeof(Real);

inline Lanes load(const Real* from) {
  Lanes v;
  std::memcpy(&v, from, sizeof v);
  return v;
}

inline void store(Real* to, Lanes v) { std::memcpy(to, &v, sizeof v); }

}  // namespace autodiff::tuned
