// Section 6: removing an attribute that is in every pixel. A picture becomes a row of a table, and
// the methods for tables do the rest.
#pragma once

#include "beyond/noisy_code/noisy_code.hpp"
#include "methods/images/gray.hpp"
#include "methods/stats/pca.hpp"

namespace attribute {

using autodiff::Indices;
using autodiff::Real;
using autodiff::Tensor;
using fairness::Examples;
using fairness::Task;
using images::Pictures;
using nn::Rng;

// Between pictures of one size and their first 100 principal components.
class Components {
 public:
  explicit Components(const Pictures& train);
  Tensor of(const Pictures& pictures) const;
  Pictures drawn(const Tensor& rows) const;

 private:
  images::Box frame_;
  Tensor mean_;
  stats::Projection projection_;
  Real scale_;
};

// There is no Y.
Examples examples(Tensor x, const Indices& groups);

// Each method turns rows into rows that should no longer tell S.
using RowEraser = std::function<Tensor(const Tensor& x, Rng& noise)>;

// LEACE: the least change after which the groups' means are equal.
RowEraser linear_eraser(const Examples& train);
RowEraser paper_eraser(const Task& task, std::size_t steps);

struct NoisyCodeEraser {
  // The decoder is told `s`, whatever the truth. A half is neither group.
  Tensor operator()(const Tensor& x, Rng& noise, Real s = 0.5) const;

  fairness::NoisyCode model;
};

// The task's training rows must outlive it.
NoisyCodeEraser noisy_code_eraser(const Task& task, std::size_t steps);

// 1 − (the squared change to the pixels) / (their squared distance from the mean picture).
double variance_kept(const Pictures& outputs, const Pictures& originals);
// The share of outputs whose nearest original is their own.
double match_accuracy(const Pictures& outputs, const Pictures& originals);

}  // namespace attribute
