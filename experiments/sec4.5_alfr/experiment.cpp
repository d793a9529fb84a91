#include "sec4.5_alfr/experiment.hpp"

#include "datasets/tables/named_tables.hpp"
#include "nn/losses.hpp"

namespace alfr {

using namespace fairness;

// methods/fairness/alfr.cpp has the same networks, loss and loop for other programs to call.
Outcome experiment(cli::Run& run, const Options& options) {
  // X, Y and S, in rows that train, validate and test. On Adult, Y is income and S is sex.
  tables::Dataset dataset = tables::load_named_table(options.dataset, run.data_folder);
  if (options.withhold_column) withhold_second_label(dataset);
  const tables::SplitRows row_numbers = random_split(dataset, run.rng().stream("split"));
  Split rows = encode(dataset, row_numbers, options.bins);
  hide_labels(rows.train, options.labelled, run.rng().stream("labels"));

  // Four networks. The first three are the actor, with parameters θ. The adversary's are φ.
  const AlfrOptions& model = options.model;
  const std::size_t features = rows.train.x.shape(1);
  Rng weights = run.rng().stream("paper").stream("weights");
  nn::Mlp enc = nn::mlp(widths(features, model.layers - 1, model.units, model.code), weights);
  nn::Mlp dec = nn::mlp(widths(model.code, model.layers - 1, model.units, features), weights);
  nn::Mlp pred = nn::mlp({model.code, 1}, weights);
  nn::Mlp adv = nn::mlp(widths(model.code, model.adversary_layers, model.units, 1), weights);
  const Parameters theta = nn::join({enc.parameters(), dec.parameters(), pred.parameters()});
  const Parameters phi = adv.parameters();

  // The loss of equation 4, on one minibatch. `pred` and `adv` give logits.
  Rng batches = run.rng().stream("paper").stream("batches");
  const NextLoss next_loss = [&](Tape& tape, Player player) -> Loss {
    const Examples batch = rows.train.minibatch(model.batch, batches);
    const Var R = relu(enc(tape.constant(batch.x)));

    // Equation 5, section 4.1: how well the adversary reads S from R.
    const Var guess = adv(R);
    const Var D = -nn::log_loss(guess, batch.s);
    const double right = logit_accuracy(guess.value(), batch.s);
    // φ has no part in C or E, so the adversary's turn can do without them.
    if (player == Player::adversary) return {model.beta * D, {.adversary_accuracy = right}};

    // Equation 7, section 4.2: how much of X is lost.
    const Var C = nn::squared_error(dec(R), batch.x);
    // Equation 8, section 4.3: how badly Y is predicted.
    const Var E = nn::log_loss(pred(R), batch.y, batch.weight);
    // Equation 9, section 4.4.
    const Var L = model.alpha * C + model.beta * D + model.gamma * E;
    return {L, {C.item(), D.item(), E.item(), right}};
  };

  // Algorithm 1, section 4.4 (methods/game/alternation.cpp). In each step φ goes up the gradient,
  // for equation 6, and then θ goes down it, for equation 10.
  Alternation game{.theta = theta, .phi = phi, .gated = model.gated};
  game.actor.weight_decay = model.weight_decay;
  if (model.beta == 0) game.dismiss_adversary();

  Checkpoints checkpoints(rows.validation, model.steps, model.selection, model.gamma);
  cli::Progress progress = run.progress("ALFR", model.steps);
  for (std::size_t step = 0; step < model.steps; ++step) {
    checkpoints.add_step(game.step(next_loss));
    if (checkpoints.due()) checkpoints.score({enc, dec, pred});
    progress.advance();
  }

  // The checkpoint with the best delta (equation 3) on the validation rows meets the test rows.
  const Trained trained = checkpoints.chosen();
  const Assessment test = assess(trained.censor.decisions(rows.test.x), rows.test);
  return {std::move(dataset), row_numbers, std::move(rows), trained, test};
}

}  // namespace alfr
