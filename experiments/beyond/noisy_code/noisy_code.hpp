// Not in the paper: a bounded, noisy code that still hides S when a fresh auditor looks. The
// programs call it the recipe `strong`.
#pragma once

#include <functional>
#include "beyond/criteria/criteria.hpp"
#include "methods/fairness/training.hpp"

namespace fairness {

// What measures the dependence of R on S. The MMD serves two groups under parity only.
enum class Critic { adversary, mmd };

// A narrow, noisy code has little room to hide S in. The last model is kept: the game has settled.
struct NoisyCodeOptions {
  Real alpha = 0.05, beta = 15, gamma = 5;
  std::size_t steps = 8000, batch = 128;
  std::size_t layers = 2;  // In the encoder, and in the decoder.
  std::size_t units = 64;  // In each hidden layer.
  std::size_t code = 8;    // The width of R.
  std::size_t adversary_layers = 2;
  Real weight_decay = 0.1;
  Real noise = 0.15;  // Its deviation, on each number of R.
  Critic critic = Critic::adversary;
  Criterion criterion = Criterion::parity;
  double allowed_gap = 0;  // Between the groups' rates. A wider one buys accuracy.
  Selection selection{.better = nullptr};
};

// Fewer numbers, more noise and a heavier adversary, so that the rows of a test set are enough to
// certify it.
inline NoisyCodeOptions certified_options() { return {.beta = 40, .code = 2, .noise = 0.6}; }

// An MMD is a much smaller number than an adversary's log-loss.
inline NoisyCodeOptions mmd_options() { return {.beta = 100, .critic = Critic::mmd}; }

// The actor. Its code is bounded and noisy, so S cannot hide in the small print.
struct NoisyActor {
  using Dependence = std::function<Var(Var R, const Tensor& s)>;

  // The decoder is told S, as `s_width` numbers.
  NoisyActor(std::size_t features, NoisyCodeOptions chosen, Rng rng, std::size_t s_width = 1);

  Var code(Var x) const { return tanh(enc(x)); }
  Var with_noise(Var clean, Rng& rng) const;

  struct BatchLoss {
    Loss loss;
    double signed_discrimination;  // Of this minibatch's decisions.
  };
  BatchLoss loss(Tape& tape, const Examples& batch, const Dependence& dependence, Rng& rng) const;

  // The decoder is given the mean of these rows of S, never a row's own.
  Censor censor(const Tensor& s) const;

  Parameters theta() { return nn::join({enc.parameters(), dec.parameters(), pred.parameters()}); }

  NoisyCodeOptions options;
  nn::Mlp enc, dec, pred;
  Real lambda = 0;  // The Lagrange multiplier on the gap between the groups' rates.
};

// For two groups under parity.
Trained train_actor(NoisyActor& actor, const Task& task);

// For any number of groups, and any criterion.
Trained train(const NoisyCodeOptions& options, const Task& task);

}  // namespace fairness
