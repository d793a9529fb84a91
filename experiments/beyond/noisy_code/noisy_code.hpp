// Not in the paper: a bounded, noisy code that still hides S when a fresh auditor looks. The
// programs call it the recipe `strong`.
#pragma once

#include "beyond/noisy_code/rate_constraints.hpp"
#include "methods/fairness/training.hpp"

namespace fairness {

// What measures the dependence of R on S. The MMD serves only two groups, under parity.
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

// It serves any number of groups, and any criterion.
struct NoisyCode {
  // The rows must outlive it.
  NoisyCode(const Examples& train, NoisyCodeOptions chosen, Rng rng);

  // Bounded, and then noisy, so that S cannot hide in the small print.
  Var code(Var x) const { return tanh(enc(x)); }
  Var with_noise(Var clean, Rng& rng) const;

  Var dependence(Var R, const Examples& batch) const;
  Loss loss(Tape& tape, Player player, Rng& rng);

  // Its decoder is given each group's share of the rows, and never a row's own group.
  Censor censor() const;

  Parameters theta() { return nn::join({enc.parameters(), dec.parameters(), pred.parameters()}); }

  const Examples& rows;
  NoisyCodeOptions options;
  std::size_t groups;
  nn::Mlp enc, dec, pred, adv;  // The decoder is told S, as a column for each group.
  RateConstraints constraints;
};

// Trains it in place, on the rows that it was made with.
Trained play(NoisyCode& model, const Task& task);

Trained train(const NoisyCodeOptions& options, const Task& task);

}  // namespace fairness
