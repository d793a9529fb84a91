#include "beyond/noisy_code/noisy_code.hpp"

#include <cmath>

#include "autodiff/kernels.hpp"
#include "beyond/noisy_code/many_groups.hpp"
#include "beyond/noisy_code/mmd.hpp"
#include "nn/losses.hpp"

namespace fairness {

NoisyActor::NoisyActor(std::size_t features, NoisyCodeOptions chosen, Rng rng, std::size_t s_width)
    : options(std::move(chosen)),
      enc(nn::mlp(widths(features, options.layers - 1, options.units, options.code), rng)),
      dec(nn::mlp(widths(options.code + s_width, options.layers - 1, options.units, features),
                  rng)),
      pred(nn::mlp({options.code, 1}, rng)) {}

Var NoisyActor::with_noise(Var clean, Rng& rng) const {
  return clean + tape_of(clean).constant(rng.normal(clean.shape(), options.noise));
}

// [strong-loss]
NoisyActor::BatchLoss NoisyActor::loss(Tape& tape, const Examples& batch,
                                       const Dependence& dependence, Rng& rng) const {
  const Var clean = code(tape.constant(batch.x));
  const Var R = with_noise(clean, rng);
  // A decoder that is told S has no reason to ask R for it.
  const Var C = nn::squared_error(dec(side_by_side(R, tape.constant(batch.s))), batch.x);
  const Var D = dependence(R, batch.s);
  const Var E = nn::log_loss(pred(R), batch.y, batch.weight);
  // Equation 2 with its sign, and with a steep sigmoid in place of the decision's step.
  const Var logit = pred(clean);
  const Var gap = sum(group_gap(sigmoid(4 * logit), batch.s));
  const Var L = options.alpha * C + options.beta * D + options.gamma * (E + lambda * gap);

  const Var decisions = tape.constant(xt::cast<Real>(logit.value() > Real{0}));
  return {{L, {C.item(), D.item(), E.item()}}, group_gap(decisions, batch.s).item()};
}
// [/strong-loss]

Censor NoisyActor::censor(const Tensor& s) const {
  const Tensor usual_s = autodiff::sum_to(s, {s.shape(1)}) / s.shape(0);
  nn::Mlp blind = dec;
  nn::Linear& first = blind.layers.front();
  for (std::size_t j = 0; j < first.bias.value.size(); ++j) {
    for (std::size_t k = 0; k < usual_s.size(); ++k) {
      first.bias.value(j) += usual_s(k) * first.weight.value(options.code + k, j);
    }
  }
  first.weight.value = autodiff::take_rows(first.weight.value, autodiff::range(0, options.code));
  return {enc, blind, pred, Activation::tanh, options.noise};
}

Trained train_actor(NoisyActor& actor, const Task& task) {
  const NoisyCodeOptions& options = actor.options;
  Rng weights = task.rng.stream("adversary");
  nn::Mlp adv = nn::mlp(widths(options.code, options.adversary_layers, options.units, 1), weights);
  const auto dependence = [&](Var R, const Tensor& s) {
    if (options.critic == Critic::mmd) return squared_mmd(R, s, 1);
    return -nn::log_loss(adv(R), s, balancing_weights(s));
  };

  Rng rng = task.rng.stream("batches");
  double signed_discrimination = 0;
  const NextLoss next_loss = [&](Tape& tape, Player player) -> Loss {
    const Examples batch = task.train.minibatch(options.batch, rng);
    if (player == Player::adversary) {
      return {dependence(actor.with_noise(actor.code(tape.constant(batch.x)), rng), batch.s)};
    }
    const NoisyActor::BatchLoss batch_loss = actor.loss(tape, batch, dependence, rng);
    signed_discrimination = batch_loss.signed_discrimination;
    return batch_loss.loss;
  };

  // The gap that λ lets stand. It is short of the limit, since other rows will show another.
  const double slack = 0.8 * options.allowed_gap;
  Checkpoints checkpoints(task.validation, options.steps, options.selection, options.gamma);

  // [strong-schedule]
  // The adversary learns faster, and the actor slows to a stop, so the adversary has the last word.
  Alternation game{.theta = actor.theta(), .phi = adv.parameters(), .adversary_turns = 3};
  game.adversary.rate = 0.003;
  game.actor.weight_decay = options.weight_decay;
  if (options.critic == Critic::mmd) game.dismiss_adversary();

  constexpr double lambda_rate = 0.01;  // Small, since one minibatch's gap is mostly noise.
  for (std::size_t step = 0; step < options.steps; ++step) {
    const double decay = late_decay(static_cast<double>(step) / options.steps);
    game.actor.rate = 0.001 * decay;
    checkpoints.add_step(game.step(next_loss));
    const double excess = signed_discrimination - std::copysign(slack, actor.lambda);
    actor.lambda += lambda_rate * decay * excess;

    if (checkpoints.due()) checkpoints.score(actor.censor(task.train.s));
    task.tick();
  }
  // [/strong-schedule]
  return checkpoints.chosen();
}

Trained train(const NoisyCodeOptions& options, const Task& task) {
  if (options.criterion != Criterion::parity || group_count(task.train) > 2) {
    if (options.critic == Critic::mmd)
      throw std::invalid_argument("the MMD needs two groups, under parity");
    return train_many_groups(options, task);
  }
  NoisyActor actor(task.train.x.shape(1), options, task.rng.stream("weights"));
  return train_actor(actor, task);
}

}  // namespace fairness
