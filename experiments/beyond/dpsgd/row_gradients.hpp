// The gradients of a batch's rows, each on its own, without storing one for any row.
#pragma once

#include <functional>

#include "nn/layers.hpp"

namespace privacy {

using autodiff::Gradients;
using nn::Indices;
using nn::Tensor;

// [row-gradients]
// All that DP-SGD needs to know of a batch.
struct RowGradients {
  std::vector<double> lengths;  // Of each row's gradient, over all the parameters.
  // The sum of the rows' gradients, each multiplied by its own factor.
  std::function<Gradients(const std::vector<double>& factors)> scaled_sum;
};
// [/row-gradients]

// Of each row's cross-entropy, in the order of network.parameters(). There may be no rows.
RowGradients row_gradients(const nn::Mlp& network, Tensor x, const Indices& labels);

// The plain twin: the same, with a backward pass and a stored gradient for each row.
RowGradients row_gradients_one_by_one(nn::Mlp& network, const Tensor& x, const Indices& labels);

}  // namespace privacy
