// Section 4.6: censoring where R is the picture itself, and S says whether it carried text.
#pragma once

#include "methods/images/adversary.hpp"
#include "methods/images/autoencoders.hpp"

namespace images {

struct Batch {
  Tensor x, s;
  Cells cells;
};
// `each` pictures with text and as many without.
Batch draw_batch(const Unpaired& unpaired, std::size_t each, Rng& rng);

Loss image_loss(Tape& tape, const Painter& painter, const Adversary& adversary, const Batch& batch);

struct Validation {
  std::size_t step;
  double error;
};

// Remembers the weights that had the lowest validation error.
class BestWeights {
 public:
  explicit BestWeights(Parameters theta) : theta_(std::move(theta)) {}

  void consider(const Validation& now);
  void restore() const;

  const std::vector<Validation>& curve() const { return curve_; }

 private:
  Parameters theta_;
  std::vector<Tensor> best_;
  double lowest_ = HUGE_VAL;
  std::vector<Validation> curve_;
};

constexpr std::size_t validate_every = 50;

// Trains the painter's parameters θ. `error` is asked now and then, and the θ with the lowest is
// the one left in place. It is the only way in for paired pictures, and no gradient comes from it.
std::vector<Validation> train_against_adversary(const Painter& painter, const Parameters& theta,
                                                const Unpaired& unpaired, std::size_t steps,
                                                const std::function<double()>& error,
                                                const Rng& rng, const Tick& tick);

}  // namespace images
