// The paper's (X, Y, S), as tensors with one row a person.
#pragma once

#include "nn/layers.hpp"

namespace fairness {

using autodiff::Indices;
using autodiff::Parameters;
using autodiff::Real;
using autodiff::Tape;
using autodiff::Tensor;
using autodiff::Var;
using nn::Rng;

struct Examples {
  std::size_t size() const { return x.shape(0); }
  Examples take(const Indices& rows) const;
  Examples minibatch(std::size_t rows, Rng& rng) const { return take(rng.sample(rows, size())); }

  Tensor x;         // (rows, features)
  Tensor y;         // (rows, 1), each 0 or 1
  Tensor s;         // Likewise.
  Tensor labelled;  // Likewise: 0 where y is unknown.
};

// Learn on one part, choose on the second, report on the third.
template <class Part>
struct ThreeWay {
  Part train, validation, test;
};
using Split = ThreeWay<Examples>;

// Shuffles the rows, keeps `train_rows` of them, and halves the rest.
ThreeWay<Indices> split_rows(std::size_t rows, std::size_t train_rows, Rng rng);

// Each row's weight is 1 / (the size of its group), so both groups count the same.
Tensor balancing_weights(const Tensor& s);

// Each column's mean where S = 1 minus its mean where S = 0; zeros if a group is absent.
Var group_gap(Var values, const Tensor& s);

}  // namespace fairness
