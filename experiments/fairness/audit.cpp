#include "fairness/audit.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "fairness/h_divergence.hpp"
#include "fairness/training.hpp"
#include "nn/losses.hpp"
#include "stats/neighbours.hpp"
#include "stats/pca.hpp"

namespace fairness {
namespace {

constexpr std::size_t probe_batch = 128;
constexpr std::size_t most_neighbour_rows = 20'000;

// An encoder can shrink a tell-tale direction until gradient descent misses it. This undoes that.
ThreeWay<Tensor> whitened(const Split& rows) {
  const stats::Projection whiten = stats::whitening(rows.train.x);
  return {whiten(rows.train.x), whiten(rows.validation.x), whiten(rows.test.x)};
}

// Trains on weighted targets, and returns the test logits of the checkpoint with the best merit.
Tensor probe(const ThreeWay<Tensor>& x, const Tensor& targets, const Tensor& weights,
             std::size_t hidden_layers, const std::function<double(const Tensor&)>& merit,
             Rng rng) {
  using autodiff::take_rows;
  // By 200 passes over a small table, a probe has long since learned it by heart.
  const auto probe_steps = std::clamp<std::size_t>(200 * targets.size() / probe_batch, 400, 6000);
  nn::Mlp network = nn::mlp(widths(x.train.shape(1), hidden_layers, 64, 1), rng);
  nn::Mlp best = network;
  double best_merit = -1;
  optim::Adam adam;
  for (std::size_t step = 1, next_check = 25; step <= probe_steps; ++step) {
    const Indices batch = rng.sample(probe_batch, targets.size());
    Tape tape;
    const Var L = nn::log_loss(network(tape.constant(take_rows(x.train, batch))),
                               take_rows(targets, batch), take_rows(weights, batch));
    adam.descend(network.parameters(), gradient(finite(L), network.parameters()));
    if (step != next_check) continue;
    // Checks are close together at first, where a small table's best model is.
    next_check = std::min({2 * step, step + 400, probe_steps});
    const double now = merit(nn::evaluate(network, x.validation));
    if (now > best_merit) std::tie(best, best_merit) = std::pair(network, now);
  }
  return nn::evaluate(best, x.test);
}

// A balanced vote among the neighbours: positive where group 1 is commoner than it is overall.
Tensor neighbour_votes(const ThreeWay<Tensor>& x, const Tensor& s, Rng rng) {
  Indices kept = rng.permutation(s.size());
  kept.resize(std::min(kept.size(), most_neighbour_rows));
  const Tensor kept_s = autodiff::take_rows(s, kept);
  const Tensor ballots = (Real{2} * kept_s - Real{1}) * balancing_weights(kept_s);
  const auto k = static_cast<std::size_t>(std::ceil(std::sqrt(kept.size()) / 2));
  const auto neighbours = stats::nearest(x.test, autodiff::take_rows(x.train, kept), k);
  Tensor votes = autodiff::zeros({neighbours.size(), 1});
  for (std::size_t i = 0; i < neighbours.size(); ++i) {
    double total = 0;  // In double, equal votes come out equal in any order.
    for (const std::size_t j : neighbours[i]) total += ballots.flat(j);
    votes.flat(i) = total;
  }
  return votes;
}

Finding finding(const char* auditor, const Tensor& scores, const Tensor& s) {
  Indices zeros, ones;
  Tally right_on_zeros, right_on_ones;
  for (std::size_t i = 0; i < s.size(); ++i) {
    const bool one = s.flat(i) == 1;
    (one ? ones : zeros).push_back(i);
    (one ? right_on_ones : right_on_zeros).add((scores.flat(i) > 0) == one);
  }
  const HypothesisClass H = symmetrical({[](auto score) { return score[0] > 0; }});
  return {auditor, auc(scores, s), (right_on_zeros.rate() + right_on_ones.rate()) / 2,
          empirical_h_divergence(H, autodiff::take_rows(scores, zeros),
                                 autodiff::take_rows(scores, ones))};
}

}  // namespace

Examples for_audit(const Examples& train) {
  const std::size_t count = std::min<std::size_t>(train.size(), 100'000);
  Indices rows = autodiff::range(0, count);
  for (std::size_t& row : rows) row = row * train.size() / count;
  return train.take(rows);
}

// [audit]
std::vector<Finding> audit(const Split& rows, const Rng& rng) {
  const ThreeWay<Tensor> x = whitened(rows);
  const Tensor& s = rows.train.s;
  const auto merit = [&](const Tensor& logits) { return auc(logits, rows.validation.s); };
  const auto network = [&](std::size_t hidden_layers) {
    return probe(x, s, balancing_weights(s), hidden_layers, merit,
                 rng.stream("net", hidden_layers));
  };
  return {finding("logistic", network(0), rows.test.s), finding("mlp", network(2), rows.test.s),
          finding("neighbours", neighbour_votes(x, s, rng.stream("neighbours")), rows.test.s)};
}
// [/audit]

std::vector<Finding> audit_learned(const Split& rows, const Rng& rng) {
  std::vector<Finding> findings = audit(rows, rng);
  Indices learn, check;
  std::array<std::size_t, 2> seen{};
  for (std::size_t i = 0; i < rows.validation.size(); ++i) {
    (seen[rows.validation.s.flat(i) == 1]++ % 5 == 1 ? check : learn).push_back(i);
  }
  if (seen[0] < 2 || seen[1] < 2) return findings;
  const std::vector<Finding> second =
      audit({rows.validation.take(learn), rows.validation.take(check), rows.test}, rng);
  for (std::size_t i = 0; i < findings.size(); ++i) {
    if (second[i].auc > findings[i].auc) findings[i] = second[i];
  }
  return findings;
}

double strongest_auc(const std::vector<Finding>& findings) {
  return std::ranges::max(findings, {}, &Finding::auc).auc;
}

Assessment reuse(const Split& rows, const Rng& rng) {
  const auto decide = [](const Tensor& logits) -> Tensor {
    return xt::cast<Real>(logits > Real{0});
  };
  const auto merit = [&](const Tensor& logits) {
    return assess(decide(logits), rows.validation).accuracy;
  };
  const Tensor logits = probe(whitened(rows), rows.train.y, rows.train.labelled, 2, merit, rng);
  return assess(decide(logits), rows.test);
}

}  // namespace fairness
