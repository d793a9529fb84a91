#include "beyond/audit/audit.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "beyond/audit/probe.hpp"
#include "beyond/audit/questions.hpp"
#include "methods/fairness/h_divergence.hpp"
#include "methods/stats/neighbours.hpp"

namespace fairness {
namespace {

constexpr std::size_t most_neighbour_rows = 20'000;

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
  const auto validation_score = [&](const Tensor& logits) {
    return auc(logits, rows.validation.s);
  };
  const auto network = [&](std::size_t hidden_layers) {
    return probe(rows, s, balancing_weights(s), hidden_layers, validation_score,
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

double strongest_auc(const std::vector<Finding>& findings) {
  return std::ranges::max(findings, {}, &Finding::auc).auc;
}

}  // namespace fairness
