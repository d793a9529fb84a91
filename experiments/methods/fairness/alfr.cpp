#include "methods/fairness/alfr.hpp"

#include "nn/losses.hpp"

namespace fairness {

using nn::log_loss;
using nn::squared_error;

AlfrHeads::AlfrHeads(std::size_t features, const AlfrOptions& options, Rng& rng)
    : dec(nn::mlp(widths(options.code, options.layers - 1, options.units, features), rng)),
      pred(nn::mlp({options.code, 1}, rng)),
      adv(nn::mlp(widths(options.code, options.adversary_layers, options.units, 1), rng)),
      alpha(options.alpha),
      beta(options.beta),
      gamma(options.gamma) {}

// [alfr-loss]
Loss AlfrHeads::loss(Var R, const Examples& batch) const {
  const Var guess = adv(R);

  const Var C = squared_error(dec(R), batch.x);            // (7)
  const Var D = -log_loss(guess, batch.s);                 // (5)
  const Var E = log_loss(pred(R), batch.y, batch.weight);  // (8)
  const Var L = alpha * C + beta * D + gamma * E;          // (9)

  return {L, {C.item(), D.item(), E.item(), logit_accuracy(guess.value(), batch.s)}};
}
// [/alfr-loss]

Loss AlfrHeads::adversary_loss(Var R, const Examples& batch) const {
  const Var guess = adv(R);
  const Var D = -log_loss(guess, batch.s);
  return {beta * D, {.D = D.item(), .adversary_accuracy = logit_accuracy(guess.value(), batch.s)}};
}

Alfr::Alfr(std::size_t features, const AlfrOptions& options, Rng rng)
    : enc(nn::mlp(widths(features, options.layers - 1, options.units, options.code), rng)),
      heads(features, options, rng) {}

Loss Alfr::loss(Tape& tape, const Examples& batch, Player player) const {
  const Var R = relu(enc(tape.constant(batch.x)));
  return player == Player::actor ? heads.loss(R, batch) : heads.adversary_loss(R, batch);
}

Trained train(const AlfrOptions& options, const Task& task) {
  Alfr model(task.train.x.shape(1), options, task.rng.stream("weights"));
  Rng batches = task.rng.stream("batches");
  const NextLoss next_loss = [&](Tape& tape, Player player) {
    return model.loss(tape, task.train.minibatch(options.batch, batches), player);
  };

  Alternation game{.theta = model.theta(), .phi = model.phi(), .gated = options.gated};
  game.actor.weight_decay = options.weight_decay;
  if (options.beta == 0) game.dismiss_adversary();

  Checkpoints checkpoints(task.validation, options.steps, options.selection, options.gamma);
  for (std::size_t step = 0; step < options.steps; ++step) {
    checkpoints.add_step(game.step(next_loss));
    if (checkpoints.due()) checkpoints.score({model.enc, model.heads.dec, model.heads.pred});
    task.tick();
  }
  return checkpoints.chosen();
}

AlfrOptions uncensored(AlfrOptions options) {
  options.beta = 0;
  options.selection.better = by_delta(0);
  return options;
}

}  // namespace fairness
