// Section 4.5: adversarial learned fair representations, as the paper has them.
#pragma once

#include "methods/fairness/training.hpp"

namespace fairness {

// The defaults lie at the middle of the paper's priors.
struct AlfrOptions {
  Real alpha = 0.05, beta = 25, gamma = 5;
  std::size_t steps = 8000, batch = 128;
  std::size_t layers = 2;  // In the encoder, and in the decoder.
  std::size_t units = 50;  // In each hidden layer.
  std::size_t code = 50;   // The width of R.
  std::size_t adversary_layers = 2;
  bool gated = false;
  Real weight_decay = 0;
  Selection selection{};
};

// The three networks that read R, and their loss. R may come from any encoder.
struct AlfrHeads {
  AlfrHeads(std::size_t features, const AlfrOptions& options, Rng& rng);

  Loss loss(Var R, const Examples& batch) const;
  // βD alone. C and E do not depend on φ, so the adversary need not pay for them.
  Loss adversary_loss(Var R, const Examples& batch) const;

  Parameters theta() { return nn::join({dec.parameters(), pred.parameters()}); }
  Parameters phi() { return adv.parameters(); }

  nn::Mlp dec, pred, adv;   // `pred` and `adv` give logits.
  Real alpha, beta, gamma;  // (4)
};

// Those, on the paper's encoder.
struct Alfr {
  Alfr(std::size_t features, const AlfrOptions& options, Rng rng);

  Loss loss(Tape& tape, const Examples& batch, Player player = Player::actor) const;

  Parameters theta() { return nn::join({enc.parameters(), heads.theta()}); }
  Parameters phi() { return heads.phi(); }

  nn::Mlp enc;
  AlfrHeads heads;
};

Trained train(const AlfrOptions& options, const Task& task);

// The same networks with no adversary, chosen for accuracy alone.
AlfrOptions uncensored(AlfrOptions options);

}  // namespace fairness
