// Vectors of N numbers, on all of which GCC and Clang do arithmetic at once, and the choice of N.
#pragma once

#include <cstring>

#include "autodiff/tensor.hpp"

namespace autodiff::tuned {

using Scratch = std::vector<Real, Allocator<Real>>;  // Aligned, as a Tensor is.

template <std::size_t N>
struct Vector {
  using Lanes [[gnu::vector_size(N * sizeof(Real))]] = Real;
};
template <std::size_t N>
using Lanes = typename Vector<N>::Lanes;

template <std::size_t N>
[[gnu::always_inline]] inline Lanes<N> load(const Real* from) {
  Lanes<N> v;
  std::memcpy(&v, from, sizeof v);
  return v;
}

template <class V>
[[gnu::always_inline]] inline void store(Real* to, const V& v) {
  std::memcpy(to, &v, sizeof v);
}

template <std::size_t Bytes>
constexpr std::integral_constant<std::size_t, Bytes / sizeof(Real)> lanes_in;

#if defined(__x86_64__) && !defined(__AVX2__)
// [dispatch]
[[gnu::target("avx512f,avx512vl,fma"), gnu::flatten]] void with_avx512(auto loops) {
  loops(lanes_in<64>);
}
[[gnu::target("avx2,fma"), gnu::flatten]] void with_avx2(auto loops) { loops(lanes_in<32>); }

// Calls loops(N), compiled for the widest vectors that this processor has.
void with_vectors(auto loops) {
  if (__builtin_cpu_supports("avx512vl")) return with_avx512(loops);
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return with_avx2(loops);
  loops(lanes_in<16>);
}
// [/dispatch]
#else
[[gnu::noinline, gnu::flatten]] void with_vectors(auto loops) {
#if defined(__AVX512VL__)
  loops(lanes_in<64>);
#elif defined(__AVX2__)
  loops(lanes_in<32>);
#else
  loops(lanes_in<16>);
#endif
}
#endif

inline std::size_t widest_lanes() {
  std::size_t lanes = 0;
  with_vectors([&](auto widest) { lanes = widest; });
  return lanes;
}

}  // namespace autodiff::tuned
