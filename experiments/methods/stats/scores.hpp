// How well a classifier's outputs match the truth.
#pragma once

#include "autodiff/tensor.hpp"

namespace stats {

using autodiff::Tensor;

// A share that knows how many rows it rests on. With none, its rate is NaN.
struct Tally {
  void add(bool hit) {
    hits += hit;
    ++rows;
  }
  double rate() const { return static_cast<double>(hits) / rows; }
  std::size_t hits = 0, rows = 0;
};

// The share of places where two lists of classes are the same.
double agreement(const autodiff::Indices& a, const autodiff::Indices& b);

// The share of logits whose sign agrees with the target.
double logit_accuracy(const Tensor& logits, const Tensor& targets);

// The chance that a random row of group 1 outscores one of group 0, ties counting half.
double auc(const Tensor& scores, const Tensor& s);
// How far above 0.5 an AUC gets by luck alone, on groups of these sizes, with only this chance.
// The default is two and a half standard errors.
double auc_luck(std::size_t in_group, std::size_t others, double chance = 0.00621);
// The bar for an AUC to count as telling such groups apart.
double clear_auc(std::size_t in_group, std::size_t others);

}  // namespace stats
