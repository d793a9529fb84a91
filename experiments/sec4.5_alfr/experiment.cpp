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
  // `widths` lists a network's input, its hidden layers and its output. R is `code` wide.
  const AlfrOptions& settings = options.model;
  const std::size_t features = rows.train.x.shape(1);
  const Rng rng = run.rng().stream("paper");  // Each name gives random numbers of its own.
  Rng weights = rng.stream("weights");
  nn::Mlp enc =
      nn::mlp(widths(features, settings.layers - 1, settings.units, settings.code), weights);
  nn::Mlp dec =
      nn::mlp(widths(settings.code, settings.layers - 1, settings.units, features), weights);
  nn::Mlp pred = nn::mlp({settings.code, 1}, weights);
  nn::Mlp adv =
      nn::mlp(widths(settings.code, settings.adversary_layers, settings.units, 1), weights);
  const Parameters theta = nn::join({enc.parameters(), dec.parameters(), pred.parameters()});
  const Parameters phi = adv.parameters();

  // The loss of equation 4, on one minibatch. `pred` and `adv` give logits.
  Rng batches = rng.stream("batches");
  const NextLoss next_loss = [&](Tape& tape, Player player) -> Loss {
    const Examples batch = rows.train.minibatch(settings.batch, batches);
    const Var R = relu(enc(tape.constant(batch.x)));

    // Equation 5, section 4.1: how well the adversary reads S from R.
    const Var guess = adv(R);
    const Var D = -nn::log_loss(guess, batch.s);
    const double accuracy = logit_accuracy(guess.value(), batch.s);
    // φ has no part in C or E, so the adversary's turn can do without them.
    if (player == Player::adversary) return {settings.beta * D, {.adversary_accuracy = accuracy}};

    // Equation 7, section 4.2: how much of X is lost.
    const Var C = nn::squared_error(dec(R), batch.x);
    // Equation 8, section 4.3: how badly Y is predicted. A row with no label has weight 0.
    const Var E = nn::log_loss(pred(R), batch.y, batch.weight);
    // Equation 9, section 4.4.
    const Var L = settings.alpha * C + settings.beta * D + settings.gamma * E;
    return {L, {C.item(), D.item(), E.item(), accuracy}};
  };

  // Algorithm 1, section 4.4 (methods/game/alternation.cpp). In each step φ goes up the gradient,
  // for equation 6, and then θ goes down it, for equation 10.
  Alternation game{.theta = theta, .phi = phi, .gated = settings.gated};
  game.actor.weight_decay = settings.weight_decay;  // Not in the paper.
  if (settings.beta == 0) game.dismiss_adversary();

  // The paper trains until a deadline. We also score the model on the validation rows as it goes,
  // and keep the checkpoint with the best delta (equation 3, with t = 1).
  Checkpoints checkpoints(rows.validation, settings.steps, settings.selection, settings.gamma);
  cli::Progress progress = run.progress("ALFR", settings.steps);
  for (std::size_t step = 0; step < settings.steps; ++step) {
    checkpoints.add_step(game.step(next_loss));
    if (checkpoints.due()) checkpoints.score({enc, dec, pred});
    progress.advance();
  }

  // That checkpoint meets the test rows. Section 4.5's equation 11 is in secA_divergence.
  const Trained trained = checkpoints.chosen();
  const Assessment test = assess(trained.censor.decisions(rows.test.x), rows.test);
  return {std::move(dataset), row_numbers, std::move(rows), trained, test};
}

}  // namespace alfr
