// Ops on batches of images, shaped (images, channels, height, width).
#pragma once

#include "autodiff/tape.hpp"

namespace autodiff {

struct Spacing {
  std::size_t padding = 0;   // Zeros added on each side of an image.
  std::size_t dilation = 1;  // The distance between the pixels that a filter reads.
};

// `weight` is (filters, channels, height, width) and `bias` is (filters). The stride is 1.
Var conv2d(Var x, Var weight, Var bias, Spacing spacing = {});

// The maximum of each size × size window. A left-over edge is dropped; ties go to the first.
Var max_pool2d(Var x, std::size_t size);

}  // namespace autodiff
