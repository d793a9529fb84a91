#include "beyond/noisy_code/many_groups.hpp"

#include <algorithm>
#include <cmath>

#include "autodiff/kernels.hpp"
#include "nn/losses.hpp"

namespace fairness {

using std::size_t;

std::vector<StratumCell> cells_of(const Examples& train, Criterion criterion) {
  const std::vector<Stratum> strata = strata_of(criterion);
  const size_t groups = group_count(train);
  std::vector<StratumCell> cells;
  for (size_t stratum = 0; stratum < strata.size(); ++stratum) {
    for (size_t group = 0; group < groups; ++group) {
      Indices rows = rows_in(train, strata[stratum], group);
      if (!rows.empty()) cells.push_back({stratum, group, std::move(rows)});
    }
  }
  return cells;
}

Tensor rate_contrasts(const std::vector<StratumCell>& cells, size_t each) {
  std::vector<double> stratum_rows(cells.back().stratum + 1);
  for (const StratumCell& cell : cells) stratum_rows[cell.stratum] += cell.rows.size();
  Tensor contrasts = autodiff::zeros({cells.size(), cells.size() * each});
  for (size_t c = 0; c < cells.size(); ++c) {
    for (size_t i = 0; i < cells.size() * each; ++i) {
      const StratumCell& other = cells[i / each];
      if (other.stratum != cells[c].stratum) continue;
      contrasts(c, i) = ((i / each == c) - other.rows.size() / stratum_rows[other.stratum]) / each;
    }
  }
  return contrasts;
}

// A random minibatch would often hold no one from a small cell.
static Examples even_minibatch(const Examples& train, const std::vector<StratumCell>& cells,
                               size_t each, Rng& rng) {
  Indices rows;
  for (const StratumCell& cell : cells) {
    for (const size_t i : rng.sample(each, cell.rows.size())) rows.push_back(cell.rows[i]);
  }
  return train.take(rows);
}

static Tensor indicators(const Tensor& s, size_t groups) {
  Tensor told = autodiff::zeros({s.size(), groups});
  for (size_t i = 0; i < s.size(); ++i) told(i, static_cast<size_t>(s.flat(i))) = 1;
  return told;
}

// A network errs less on rows that it has learned by heart, and most so in a small cell. Error
// rates that are level in training are then far from level on new rows, unless decay holds it back.
static Real weight_decay_for(const NoisyCodeOptions& options,
                             const std::vector<StratumCell>& cells) {
  if (options.criterion == Criterion::parity) return options.weight_decay;
  constexpr double strongest = 2, rows_at_strongest = 800;
  double smallest = HUGE_VAL;
  for (const StratumCell& cell : cells) smallest = std::min<double>(smallest, cell.rows.size());
  return std::max<Real>(options.weight_decay,
                        strongest * std::min(rows_at_strongest / smallest, 1.0));
}

Trained train_many_groups(const NoisyCodeOptions& options, const Task& task) {
  const size_t groups = group_count(task.train);
  const std::vector<StratumCell> cells = cells_of(task.train, options.criterion);
  const size_t each = std::max<size_t>(options.batch / cells.size(), 4);
  const Tensor contrasts = rate_contrasts(cells, each);
  const bool told_y = options.criterion == Criterion::odds;

  NoisyActor actor(task.train.x.shape(1), options, task.rng.stream("weights"), groups);
  Rng rng = task.rng.stream("batches");
  nn::Mlp adv =
      nn::mlp(widths(options.code + told_y, options.adversary_layers, options.units, groups), rng);
  Tensor lambda = autodiff::zeros({cells.size(), 1}), gaps = lambda;

  // [many-groups]
  const NextLoss next_loss = [&](Tape& tape, Player player) -> Loss {
    const Examples even = even_minibatch(task.train, cells, each, rng);
    const Var clean = actor.code(tape.constant(even.x));
    Var seen = actor.with_noise(clean, rng);
    if (told_y) seen = side_by_side(seen, tape.constant(even.y));
    const Var D = -nn::cross_entropy(adv(seen), Indices(even.s.begin(), even.s.end()));
    if (player == Player::adversary) return {D};

    const Var logit = actor.pred(clean);
    const Var soft_gaps = matmul(tape.constant(contrasts), sigmoid(4 * logit));
    const Var constraints = sum(tape.constant(lambda) * soft_gaps);
    gaps = autodiff::dot(contrasts, Tensor(xt::cast<Real>(logit.value() > Real{0})));

    const Examples batch = task.train.minibatch(options.batch, rng);
    const Var R = actor.with_noise(actor.code(tape.constant(batch.x)), rng);
    const Var s = tape.constant(indicators(batch.s, groups));
    const Var C = nn::squared_error(actor.dec(side_by_side(R, s)), batch.x);
    const Var E = nn::log_loss(actor.pred(R), batch.y, batch.weight);
    return {options.alpha * C + options.beta * D + options.gamma * (E + constraints),
            {C.item(), D.item(), E.item()}};
  };
  // [/many-groups]

  // As in train_actor. Two cells may stray opposite ways, so each gets half of its slack.
  const double slack = 0.4 * options.allowed_gap;
  // Two strata pull against each other. Closing the last of one gap would only widen the other.
  const double regularisation = told_y ? 0.1 : 0;
  Alternation game{.theta = actor.theta(), .phi = adv.parameters(), .adversary_turns = 3};
  game.adversary.rate = 0.003;
  game.actor.weight_decay = weight_decay_for(options, cells);
  const Tensor all_s = indicators(task.train.s, groups);
  Checkpoints checkpoints(task.validation, options.steps, options.selection, options.gamma);
  for (size_t step = 0; step < options.steps; ++step) {
    const double decay = late_decay(static_cast<double>(step) / options.steps);
    game.actor.rate = 0.001 * decay;
    checkpoints.add_step(game.step(next_loss));

    // [multipliers]
    constexpr double lambda_rate = 0.1;
    for (size_t c = 0; c < cells.size(); ++c) {
      // A small cell's λ is shared among few rows, so a small change of it goes a long way.
      const double share = static_cast<double>(cells[c].rows.size()) / task.train.size();
      const double allowed = std::copysign(slack, lambda(c, 0)) + regularisation * lambda(c, 0);
      lambda(c, 0) += lambda_rate * decay * share * (gaps(c, 0) - allowed);
    }
    // [/multipliers]

    if (checkpoints.due()) checkpoints.score(actor.censor(all_s));
    task.tick();
  }
  return checkpoints.chosen();
}

}  // namespace fairness
