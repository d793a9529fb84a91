// Algorithm 1: an actor and an adversary take turns on one loss. It serves tables and images alike.
#pragma once

#include <algorithm>

#include "nn/layers.hpp"
#include "nn/optim.hpp"

namespace game {

using autodiff::Indices;
using autodiff::Parameters;
using autodiff::Real;
using autodiff::Tape;
using autodiff::Tensor;
using autodiff::Var;
using nn::Rng;

using Tick = std::function<void()>;  // Called after each step, for a progress bar.

// A share of the full learning rate. It rises over the first twentieth, then falls to 0.
inline double warm_then_cool(std::size_t step, std::size_t steps) {
  const double done = (step + 0.5) / steps;
  return std::min(20 * done, 1 - done);
}

// The parts of a loss on one minibatch, for training curves and for the gate.
struct Terms {
  double C = 0, D = 0, E = 0;
  double adversary_accuracy = 0.5;
};

struct Loss {
  Var L;
  Terms terms{};
};

enum class Player { adversary, actor };

// Draws a minibatch and writes L on the tape. It may skip terms that the player cannot change.
using NextLoss = std::function<Loss(Tape&, Player)>;

struct Alternation {
  // The adversary's turn, then the actor's. Returns what the actor saw.
  Terms step(const NextLoss& next_loss);

  // For a loss with β = 0. Nobody listens to the adversary, so it neither trains nor gates.
  void dismiss_adversary() {
    adversary_turns = 0;
    gated = false;
  }

  Parameters theta, phi;
  std::size_t adversary_turns = 1;
  // Section 4.4: the adversary waits while its accuracy is above 90%, and the actor below 60%.
  bool gated = false;
  optim::Adam actor{}, adversary{};
};

using optim::Diverged;

// Returns the loss, or throws Diverged.
Var finite(Var L);

}  // namespace game
