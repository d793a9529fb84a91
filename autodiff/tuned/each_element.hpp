// Loops over tensors, compiled for the widest vectors that the processor has.
#pragma once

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

}  // namespace autodiff
