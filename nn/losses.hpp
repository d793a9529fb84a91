// Losses. Each is a mean over rows. It refuses an empty batch, targets outside their range, and
// targets of another shape, which it could only broadcast.
#pragma once

#include "nn/layers.hpp"

namespace nn {

// The mean of each row's squared distance from its target.
Var squared_error(Var predicted, const Tensor& target);

// −[t log σ(z) + (1 − t) log(1 − σ(z))] for logits z and targets t in [0, 1]. With several
// columns, it is the mean over all the elements.
Var log_loss(Var logits, const Tensor& targets);
// A weighted mean of the same. It is 0 when every weight is.
Var log_loss(Var logits, const Tensor& targets, const Tensor& weights);

// Minus the log-probability that each row gives to its label.
Var negative_log_likelihood(Var log_probabilities, const Indices& labels);
inline Var cross_entropy(Var logits, const Indices& labels) {
  return negative_log_likelihood(log_softmax(logits), labels);
}

// The column of each row's largest score; ties go to the first. A NaN is refused.
Indices argmax(const Tensor& scores);

}  // namespace nn
