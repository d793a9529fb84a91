// A convolution's gradients, where g has too few zeros for skipping them to pay.
#pragma once

#include "autodiff/kernels.hpp"

namespace autodiff::tuned {

// Only for a convolution that keeps the image's size. Its gradient is then another such one.
Tensor dense_to_input(const Convolution& c, const Tensor& g, const Tensor& weight);
Tensor dense_to_weight(const Convolution& c, const Tensor& g, const Tensor& x);

}  // namespace autodiff::tuned
