#include "methods/fairness/metrics.hpp"

#include <set>

#include "beyond/criteria/equal_rates.hpp"
#include "harness/testing.hpp"

using namespace testing;
using namespace fairness;

static Examples people(const Tensor& y, const Tensor& s) { return {y, y, s, full(y.shape(), 1)}; }

TEST_CASE("equal rates in groups of different sizes are parity", "[eq1]") {
  const Assessment a =
      assess(column({1, 0, 1, 1, 0, 0}), people(zeros({6, 1}), column({0, 0, 1, 1, 1, 1})));
  CHECK(a.groups[0].accepted.rate() == 0.5);
  CHECK(a.groups[1].accepted.rate() == 0.5);
  CHECK(a.discrimination == 0);
  CHECK_FALSE(a.collapsed);
}

TEST_CASE("discrimination and delta match a count by hand", "[eq2][eq3]") {
  // Group 0 accepts 1 of 4 and group 1 accepts 2 of 3; five of the seven decisions are right.
  const Examples rows = people(column({1, 1, 0, 0, 1, 0, 0}), column({0, 0, 0, 0, 1, 1, 1}));
  const Assessment a = assess(column({1, 0, 0, 0, 1, 1, 0}), rows);
  CHECK(gap(a.discrimination, 5 / 12.0) < 1e-15);
  CHECK(gap(a.delta(), 5 / 7.0 - 5 / 12.0) < 1e-15);
  CHECK(gap(a.delta(3), 5 / 7.0 - 1.25) < 1e-15);
  CHECK(a.equalized_odds_gap == 0.5);
}

TEST_CASE("with three groups the gap is between the extremes") {
  CHECK(assess(column({1, 0, 1, 1, 0, 0}), people(zeros({6, 1}), column({0, 0, 1, 1, 2, 2})))
            .discrimination == 1);
}

TEST_CASE("a row without a label counts for discrimination, not for accuracy") {
  Examples rows = people(column({1, 0, 0}), column({0, 1, 1}));
  rows.weight(2, 0) = 0;
  const Assessment a = assess(column({1, 0, 1}), rows);
  CHECK(a.accuracy == 1);
  CHECK(a.discrimination == 0.5);
}

TEST_CASE("one decision for everyone is called collapsed") {
  const Examples rows = people(column({1, 1, 0}), column({0, 1, 1}));
  CHECK(assess(majority_decisions(rows, 3), rows).collapsed);
  CHECK(gap(assess(majority_decisions(rows, 3), rows).accuracy, 2 / 3.0) < 1e-15);
}

TEST_CASE("on 200 rows a fair model shows about 0.07, and the interval allows for it") {
  Rng rng{1};
  double shown = 0, expected = 0, covered = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    Tensor decisions = zeros({200, 1}), s = decisions;
    for (std::size_t i = 0; i < 200; ++i) decisions.flat(i) = rng.below(2), s.flat(i) = i < 40;
    const Assessment a = assess(decisions, people(decisions, s));
    shown += a.discrimination / 1000;
    expected += a.chance_discrimination / 1000;
    covered += a.discrimination_interval.low == 0;
  }
  CHECK(gap(shown, 0.07) < 0.005);
  CHECK(gap(expected, shown) < 0.005);
  CHECK(gap(covered, 950) < 0.025);
}

TEST_CASE("the gap by chance grows with the number of groups") {
  // The mean range of ten standard normal variables is 3.0775, and each rate's deviation is 0.05.
  const std::vector<stats::Proportion> ten(10, {0.5, 100});
  CHECK(gap(stats::gap_by_chance(ten, 0.5), 3.0775 * 0.05) < 1e-4);
}

TEST_CASE("Fisher's test matches the lady tasting tea, from either side") {
  CHECK(gap(equal_rates_p_value({{0.75, 4}, {0.25, 4}}), 34 / 70.0) < 1e-9);
  CHECK(gap(equal_rates_p_value({{0, 4}, {1, 4}}), 2 / 70.0) < 1e-9);
}

TEST_CASE("weighted counts are not rounded away from each other") {
  // 0.4 and 4.6 hits are tested as 1 and 4, and not as 0 and 5.
  CHECK(equal_rates_p_value({{0.004, 100}, {0.046, 100}}) ==
        equal_rates_p_value({{0.01, 100}, {0.04, 100}}));
}

TEST_CASE("the simulated exact test matches a sum over every table") {
  // The second table is large enough for its draws to be normal.
  for (const auto& [hits, rows] : {std::pair(Indices{1, 6, 9}, Indices{12, 10, 30}),
                                   std::pair(Indices{1000, 1050, 1}, Indices{2000, 2000, 8})}) {
    const auto log_choose = [](double n, double k) {
      return std::lgamma(n + 1) - std::lgamma(k + 1) - std::lgamma(n - k + 1);
    };
    const Indices& n = rows;
    const std::size_t all_hits = hits[0] + hits[1] + hits[2];
    const auto probability = [&](std::size_t a, std::size_t b, std::size_t c) {
      return std::exp(log_choose(n[0], a) + log_choose(n[1], b) + log_choose(n[2], c) -
                      log_choose(n[0] + n[1] + n[2], all_hits));
    };
    const double observed = probability(hits[0], hits[1], hits[2]);
    double exact = 0;
    for (std::size_t a = 0; a <= n[0]; ++a) {
      for (std::size_t c = 0; c <= n[2] && a + c <= all_hits; ++c) {
        const std::size_t b = all_hits - a - c;
        if (b <= n[1] && probability(a, b, c) <= observed * 1.000001) exact += probability(a, b, c);
      }
    }
    std::vector<stats::Proportion> groups;
    for (std::size_t g = 0; g < 3; ++g) groups.push_back({1.0 * hits[g] / n[g], 1.0 * n[g]});
    CHECK(std::abs(equal_rates_p_value(groups) / exact - 1) < 0.15);
  }
}

TEST_CASE("a split uses every row once") {
  const ThreeWay<Indices> rows = split_rows(101, 60, Rng{1});
  CHECK(rows.train.size() == 60);
  CHECK(rows.validation.size() == 20);
  Indices all = rows.train;
  for (const Indices* part : {&rows.validation, &rows.test}) {
    all.insert(all.end(), part->begin(), part->end());
  }
  std::ranges::sort(all);
  CHECK(all == autodiff::range(0, 101));
}

TEST_CASE("a user's own tensors are checked, and split without losing a row") {
  const Tensor x = column({0, 1, 2, 3, 4, 5}), bits = column({0, 1, 0, 1, 1, 0});
  CHECK(refuses([&] { make_examples(zeros({6}), bits, bits); }, {"(rows, features)"}));
  CHECK(refuses([&] { make_examples(x, zeros({6}), bits); }, {"(rows, 1)"}));
  CHECK(refuses([&] { make_examples(x, x, bits); }, {"0 or 1"}));
  CHECK(refuses([&] { make_examples(x, bits, bits - 1); }, {"group's number"}));
  CHECK(refuses([&] { make_examples(x / 0.0, bits, bits); }, {"finite"}));

  fairness::Split rows = split_examples(make_examples(x, bits, bits), 4, Rng{0});
  std::multiset<double> seen;
  for (const Examples* part : rows.parts()) seen.insert(part->x.begin(), part->x.end());
  CHECK(seen == std::multiset<double>{0, 1, 2, 3, 4, 5});
  CHECK(gap(rows.train.weight, full({4, 1}, 1)) == 0);
}
