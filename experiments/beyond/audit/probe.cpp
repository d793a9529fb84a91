#include "beyond/audit/probe.hpp"

#include <algorithm>

#include "methods/fairness/training.hpp"
#include "methods/stats/pca.hpp"
#include "nn/losses.hpp"

namespace fairness {

constexpr std::size_t probe_batch = 128;
constexpr std::size_t most_training_rows = 100'000;

Split thinned(const Split& all) {
  const std::size_t count = std::min(all.train.size(), most_training_rows);
  Indices kept = autodiff::range(0, count);
  for (std::size_t& row : kept) row = row * all.train.size() / count;
  return {all.train.take(kept), all.validation, all.test};
}

Split whitened(Split rows) {
  const stats::Projection whiten = stats::whitening(rows.train.x);
  for (Examples* part : rows.parts()) part->x = whiten(part->x);
  return rows;
}

Tensor probe(const Split& rows, const Tensor& targets, const Tensor& weights,
             std::size_t hidden_layers,
             const std::function<double(const Tensor&)>& validation_score, Rng rng) {
  using autodiff::take_rows;
  // By 200 passes over a small table, a probe has long since learned it by heart.
  const auto probe_steps = std::clamp<std::size_t>(200 * targets.size() / probe_batch, 400, 6000);
  nn::Mlp network = nn::mlp(widths(rows.train.x.shape(1), hidden_layers, 64, 1), rng);
  nn::Mlp best = network;
  double best_score = -1;
  optim::Adam adam;
  std::size_t next_check = 25;
  for (std::size_t step = 1; step <= probe_steps; ++step) {
    const Indices batch = rng.sample(probe_batch, targets.size());
    Tape tape;
    const Var L = nn::log_loss(network(tape.constant(take_rows(rows.train.x, batch))),
                               take_rows(targets, batch), take_rows(weights, batch));
    adam.descend(network.parameters(), gradient(finite(L), network.parameters()));
    if (step != next_check) continue;
    // Checks are close together at first, where a small table's best model is.
    next_check = std::min({2 * step, step + 400, probe_steps});
    const double now = validation_score(nn::evaluate(network, rows.validation.x));
    if (now > best_score) {
      best = network;
      best_score = now;
    }
  }
  return nn::evaluate(best, rows.test.x);
}

}  // namespace fairness
