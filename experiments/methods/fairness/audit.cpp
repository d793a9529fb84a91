#include "methods/fairness/audit.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "methods/fairness/h_divergence.hpp"
#include "methods/fairness/training.hpp"
#include "methods/stats/neighbours.hpp"
#include "methods/stats/pca.hpp"
#include "nn/losses.hpp"

namespace fairness {
namespace {

constexpr std::size_t probe_batch = 128;
constexpr std::size_t most_training_rows = 100'000;
constexpr std::size_t most_neighbour_rows = 20'000;

// An even sample of as many rows as an auditor has time to learn from.
Split thinned(const Split& all) {
  const std::size_t count = std::min(all.train.size(), most_training_rows);
  Indices kept = autodiff::range(0, count);
  for (std::size_t& row : kept) row = row * all.train.size() / count;
  return {all.train.take(kept), all.validation, all.test};
}

// An encoder can shrink a tell-tale direction until gradient descent misses it. This undoes that.
Split whitened(Split rows) {
  const stats::Projection whiten = stats::whitening(rows.train.x);
  for (Examples* part : rows.parts()) part->x = whiten(part->x);
  return rows;
}

// S becomes 1 inside the group, and 0 for all the rest.
Split against_the_rest(Split rows, std::size_t group) {
  for (Examples* part : rows.parts()) {
    for (Real& s : part->s.storage()) s = s == group;
  }
  return rows;
}

// Trains on weighted targets, and returns the test logits of the checkpoint with the best merit.
Tensor probe(const Split& rows, const Tensor& targets, const Tensor& weights,
             std::size_t hidden_layers, const std::function<double(const Tensor&)>& merit,
             Rng rng) {
  using autodiff::take_rows;
  // By 200 passes over a small table, a probe has long since learned it by heart.
  const auto probe_steps = std::clamp<std::size_t>(200 * targets.size() / probe_batch, 400, 6000);
  nn::Mlp network = nn::mlp(widths(rows.train.x.shape(1), hidden_layers, 64, 1), rng);
  nn::Mlp best = network;
  double best_merit = -1;
  optim::Adam adam;
  for (std::size_t step = 1, next_check = 25; step <= probe_steps; ++step) {
    const Indices batch = rng.sample(probe_batch, targets.size());
    Tape tape;
    const Var L = nn::log_loss(network(tape.constant(take_rows(rows.train.x, batch))),
                               take_rows(targets, batch), take_rows(weights, batch));
    adam.descend(network.parameters(), gradient(finite(L), network.parameters()));
    if (step != next_check) continue;
    // Checks are close together at first, where a small table's best model is.
    next_check = std::min({2 * step, step + 400, probe_steps});
    const double now = merit(nn::evaluate(network, rows.validation.x));
    if (now > best_merit) std::tie(best, best_merit) = std::pair(network, now);
  }
  return nn::evaluate(best, rows.test.x);
}

// A balanced vote among the neighbours: positive where group 1 is commoner than it is overall.
Tensor neighbour_votes(const Split& rows, Rng rng) {
  Indices kept = rng.permutation(rows.train.size());
  kept.resize(std::min(kept.size(), most_neighbour_rows));
  const Tensor kept_s = autodiff::take_rows(rows.train.s, kept);
  const Tensor ballots = (Real{2} * kept_s - Real{1}) * balancing_weights(kept_s);
  const auto k = static_cast<std::size_t>(std::ceil(std::sqrt(kept.size()) / 2));
  const auto neighbours = stats::nearest(rows.test.x, autodiff::take_rows(rows.train.x, kept), k);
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
    if (one) {
      ones.push_back(i);
      right_on_ones.add(scores.flat(i) > 0);
    } else {
      zeros.push_back(i);
      right_on_zeros.add(scores.flat(i) <= 0);
    }
  }
  const HypothesisClass H = symmetrical({[](auto score) { return score[0] > 0; }});
  return {auditor, auc(scores, s), (right_on_zeros.rate() + right_on_ones.rate()) / 2,
          empirical_h_divergence(H, autodiff::take_rows(scores, zeros),
                                 autodiff::take_rows(scores, ones))};
}

}  // namespace

// [audit]
std::vector<Finding> audit(const Split& all, const Rng& rng, std::size_t group) {
  const Split rows = whitened(against_the_rest(thinned(all), group));
  const Tensor& s = rows.train.s;
  const auto merit = [&](const Tensor& logits) { return auc(logits, rows.validation.s); };
  const auto network = [&](std::size_t hidden_layers) {
    return probe(rows, s, balancing_weights(s), hidden_layers, merit,
                 rng.stream("net", hidden_layers));
  };
  return {finding("logistic", network(0), rows.test.s), finding("mlp", network(2), rows.test.s),
          finding("neighbours", neighbour_votes(rows, rng.stream("neighbours")), rows.test.s)};
}
// [/audit]

std::vector<Finding> audit_release(const Censor& censor, const Split& raw, const Rng& noise,
                                   const Rng& rng) {
  const Split rows = censor.release(thinned(raw), noise);
  std::vector<Finding> findings = audit(rows, rng);
  Indices learn, check;
  std::array<std::size_t, 2> seen{};
  for (std::size_t i = 0; i < rows.validation.size(); ++i) {
    // One row in five of each group checks, starting with its second.
    std::size_t& seen_in_group = seen[rows.validation.s.flat(i) == 1];
    if (seen_in_group % 5 == 1) {
      check.push_back(i);
    } else {
      learn.push_back(i);
    }
    ++seen_in_group;
  }
  if (seen[0] < 2 || seen[1] < 2) return findings;
  const std::vector<Finding> second =
      audit({rows.validation.take(learn), rows.validation.take(check), rows.test}, rng);
  for (std::size_t i = 0; i < findings.size(); ++i) {
    if (second[i].auc > findings[i].auc) findings[i] = second[i];
  }
  return findings;
}

std::vector<Question> questions_about(const Split& rows, Criterion criterion) {
  const std::size_t groups = group_count(rows.train);
  const std::size_t first_group = groups == 2 ? 1 : 0;  // With two, one question answers both.
  std::vector<Question> questions;
  for (const Stratum stratum : strata_of(criterion)) {
    for (std::size_t group = first_group; group < groups; ++group) {
      const auto has_both = [&](const Examples* part) {
        const std::size_t inside = rows_in(*part, stratum, group).size();
        return inside > 0 && inside < rows_in(*part, stratum).size();
      };
      if (has_both(&rows.train) && has_both(&rows.validation) && has_both(&rows.test))
        questions.push_back({stratum, group});
    }
  }
  return questions;
}

Split posed(const Split& rows, const Question& question) {
  const auto part = [&](const Examples& all) { return all.take(rows_in(all, question.stratum)); };
  return against_the_rest({part(rows.train), part(rows.validation), part(rows.test)},
                          question.group);
}

double strongest_auc(const std::vector<Finding>& findings) {
  return std::ranges::max(findings, {}, &Finding::auc).auc;
}

Transfer transfer_accuracy(const Split& all, const Rng& rng) {
  const Split rows = whitened(thinned(all));
  const auto decide = [](const Tensor& logits) -> Tensor {
    return xt::cast<Real>(logits > Real{0});
  };
  const auto merit = [&](const Tensor& logits) {
    return assess(decide(logits), rows.validation).accuracy;
  };
  const Tensor logits = probe(rows, rows.train.y, rows.train.labelled, 2, merit, rng);
  return {assess(decide(logits), rows.test), auc(logits, rows.test.y)};
}

}  // namespace fairness
