// What the methods share: the rows that they may see, and choosing a model on validation rows.
#pragma once

#include <functional>
#include <vector>

#include "methods/fairness/censor.hpp"
#include "methods/fairness/metrics.hpp"

namespace fairness {

// What every method is given. The test rows are not among it.
struct Task {
  const Examples& train;
  const Examples& validation;
  Rng rng;
  Tick tick = [] {};
};

// Whether a is the better model. One that has collapsed should lose to any that has not.
using Better = std::function<bool(const Assessment& a, const Assessment& b)>;

Better by_delta(double t);  // Equation 3.

struct Selection {
  std::size_t checkpoints = 80;
  Better better = by_delta(1);  // With none, the last model is kept.
};

struct Checkpoint {
  std::size_t step;
  Terms terms;  // Means over the minibatches since the last checkpoint.
  Assessment validation;
};

struct Trained {
  Censor censor;
  Checkpoint kept;
  std::vector<Checkpoint> curve;
};

// Scores the model at even intervals of a training loop, and keeps the best.
class Checkpoints {
 public:
  // With γ = 0 the predictor is untrained and its scores say nothing, so the last model is kept.
  Checkpoints(const Examples& validation, std::size_t steps, Selection selection, Real gamma);

  void add_step(const Terms& terms);
  bool due() const { return steps_done_ == next_step(); }
  void score(Censor censor);

  const Trained& chosen() const { return trained_; }

 private:
  std::size_t next_step() const;

  const Examples& validation_;
  std::size_t steps_, steps_done_ = 0;
  Selection selection_;
  Terms mean_{.adversary_accuracy = 0};
  Trained trained_{};
};

// 1 for the first half of training, then a straight line to 0.
inline double late_decay(double done) { return std::min(1.0, 2 * (1 - done)); }

// {first, units, …, units, last}, with `hidden` layers between the ends.
Indices widths(std::size_t first, std::size_t hidden, std::size_t units, std::size_t last);

}  // namespace fairness
