#include "methods/fairness/lfr.hpp"

#include <cmath>

#include "nn/losses.hpp"

namespace fairness {

// Distances start small enough that a row belongs to several prototypes, and all get a gradient.
static constexpr Real initial_weight = 0.1;

Lfr::Lfr(const Tensor& x, std::size_t count, Rng rng)
    : prototypes{autodiff::take_rows(x, rng.sample(count, x.shape(0))), "prototypes"},
      log_weights{autodiff::full({x.shape(1)}, std::log(initial_weight)), "log_weights"},
      label_logits{rng.normal({count, 1}, 0.1), "label_logits"} {}

// [lfr-memberships]
// −Σ a (x − v)² = 2 x·(a v) − Σ a v² − Σ a x². The last term is the same for every prototype, so
// the softmax ignores it, and what remains is a linear layer.
static std::pair<Var, Var> closeness_layer(const Lfr& model, Tape& tape) {
  const Var V = tape.read(model.prototypes);
  const Var aV = exp(tape.read(model.log_weights)) * V;
  return {transpose(2 * aV), -sum(aV * V, 1)};
}

Var Lfr::memberships(Var x) const {
  const auto [weight, bias] = closeness_layer(*this, *x.tape);
  return softmax(affine(x, weight, bias));
}
// [/lfr-memberships]

// [lfr-parts]
Lfr::Parts Lfr::parts(Tape& tape, const Examples& batch) const {
  const Var M = memberships(tape.constant(batch.x));
  const Var w = tape.read(label_logits);
  const Var logit = log(matmul(M, sigmoid(w))) - log(matmul(M, sigmoid(-w)));  // Of ŷ = M σ(w).
  return {.C = nn::squared_error(matmul(M, tape.read(prototypes)), batch.x),
          .E = nn::log_loss(logit, batch.y, batch.weight),
          .gaps = group_gap(M, batch.s)};
}
// [/lfr-parts]

Censor Lfr::censor() const {
  const auto layer = [](const Tensor& weight, const Tensor& bias) {
    return nn::Mlp{{nn::Linear(weight, bias)}};
  };
  Tape tape;
  const auto [weight, bias] = closeness_layer(*this, tape);
  return {.enc = layer(weight.value(), bias.value()),
          .dec = layer(prototypes.value, autodiff::zeros(log_weights.value.shape())),
          .pred = layer(sigmoid(tape.read(label_logits)).value(), autodiff::zeros({1})),
          .activation = Activation::softmax,
          .pred_gives_logit = false};
}

// [lfr-careful]
// The gradient of |gap| is the gap's sign, and in one minibatch that is mostly noise. Descending on
// the noise makes all memberships alike, so a smoothed sign stands in, and β comes on slowly.
static Var careful_penalty(Var gaps, Tensor& usual_gaps, Real beta, double done) {
  // About five minibatches are averaged, and a gap under 0.03 pushes in proportion.
  usual_gaps = Real{0.8} * usual_gaps + Real{0.2} * gaps.value();
  const Tensor signs = xt::clip(usual_gaps / Real{0.03}, Real{-1}, Real{1});
  // Full strength after two thirds of the steps.
  const Real ramp = std::pow(std::min(1.0, 1.5 * done), 2);
  return ramp * beta * sum(tape_of(gaps).constant(signs) * gaps);
}
// [/lfr-careful]

Trained train(const LfrOptions& options, const Task& task) {
  Lfr model(task.train.x, options.prototypes, task.rng.stream("weights"));
  Rng batches = task.rng.stream("batches");
  optim::Adam adam;
  Tensor usual_gaps = autodiff::zeros({1, options.prototypes});

  Checkpoints checkpoints(task.validation, options.steps, options.selection, options.gamma);
  for (std::size_t step = 0; step < options.steps; ++step) {
    const double done = static_cast<double>(step) / options.steps;
    Tape tape;
    const auto [C, E, gaps] = model.parts(tape, task.train.minibatch(options.batch, batches));
    const Var D = sum(abs(gaps));
    const Var penalty = options.adam_defaults
                            ? options.beta * D
                            : careful_penalty(gaps, usual_gaps, options.beta, done);
    const Var L = options.alpha * C + penalty + options.gamma * E;

    if (!options.adam_defaults) adam.rate = 0.01 * late_decay(done);
    adam.descend(model.parameters(), gradient(finite(L), model.parameters()));

    checkpoints.add_step({C.item(), D.item(), E.item()});
    if (checkpoints.due()) checkpoints.score(model.censor());
    task.tick();
  }
  return checkpoints.chosen();
}

}  // namespace fairness
