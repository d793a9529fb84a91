// The paper's (X, Y, S), as tensors with one row a person.
#pragma once

#include <array>

#include "methods/game/alternation.hpp"

namespace fairness {

using game::Alternation;
using game::finite;
using game::Indices;
using game::Loss;
using game::NextLoss;
using game::Parameters;
using game::Player;
using game::Real;
using game::Rng;
using game::Tape;
using game::Tensor;
using game::Terms;
using game::Tick;
using game::Var;

struct Examples {
  std::size_t size() const { return x.shape(0); }
  Examples take(const Indices& rows) const;
  Examples with_x(Tensor other) const { return {std::move(other), y, s, weight}; }
  Examples minibatch(std::size_t rows, Rng& rng) const { return take(rng.sample(rows, size())); }

  Tensor x;       // (rows, features)
  Tensor y;       // (rows, 1), each 0 or 1
  Tensor s;       // Likewise, in the paper. With more groups, each row's number from 0.
  Tensor weight;  // How much each row's y counts in E: usually 1, and 0 where it is unknown.
};

// Rows that all have their label. Throws unless the shapes fit, and every value is one that it may
// be.
Examples make_examples(Tensor x, Tensor y, Tensor s);

// Learn on one part, choose on the second, report on the third.
template <class Part>
struct ThreeWay {
  std::array<Part*, 3> parts() { return {&train, &validation, &test}; }

  Part train, validation, test;
};
using Split = ThreeWay<Examples>;

// Shuffles the rows, keeps `train_rows` of them, and halves the rest.
ThreeWay<Indices> split_rows(std::size_t rows, std::size_t train_rows, Rng rng);

Split split_examples(const Examples& all, std::size_t train_rows, Rng rng);

// Forgets Y at random. Only E needs it, so a row without a label still trains C and D.
void hide_labels(Examples& rows, double kept_share, Rng rng);

// Each row's weight is 1 / (the size of its group), so both groups count the same.
Tensor balancing_weights(const Tensor& s);

// The columns of a, and then those of b.
Var side_by_side(Var a, Var b);

// Each column's mean where S = 1 minus its mean where S = 0; zeros if a group is absent.
Var group_gap(Var values, const Tensor& s);

}  // namespace fairness
