// Training, selection and auditing, in float and on generated data.
#include "beyond/audit/audit.hpp"
#include "beyond/criteria/criteria.hpp"
#include "datasets/tables/named_tables.hpp"
#include "harness/testing.hpp"
#include "methods/fairness/alfr.hpp"
#include "methods/fairness/lfr.hpp"
#include "methods/fairness/search.hpp"
#include "support/encoding/dataset.hpp"

using namespace testing;
using namespace fairness;

static const Split& census() {
  static const Split split = [] {
    const tables::Dataset dataset = tables::generated_census();
    return encode(dataset, random_split(dataset, Rng{0}), false);
  }();
  return split;
}

TEST_CASE("ALFR and LFR remove most of a planted bias", "[.slow]") {
  const AlfrOptions alfr{.steps = 2000, .units = 24, .code = 24};
  const fairness::TrialResult biased = run_once(uncensored(alfr), census(), Rng{0});
  CHECK(biased.test.discrimination > 0.15);
  const LfrOptions lfr{.steps = 800};
  const double majority =
      assess(majority_decisions(census().train, census().test.size()), census().test).accuracy;
  for (const fairness::TrialResult& run :
       {run_once(alfr, census(), Rng{0}), run_once(lfr, census(), Rng{0})}) {
    CHECK(run.test.discrimination < 0.06);
    CHECK(run.test.accuracy > majority + 0.05);
  }
}

TEST_CASE("the checkpoint kept is the best on validation rows") {
  const Trained trained =
      train(AlfrOptions{.steps = 160, .units = 8, .code = 8, .selection{.better = by_delta(2)}},
            {census().train, census().validation, Rng{0}});
  REQUIRE(trained.curve.size() == 80);
  CHECK(trained.curve.back().step == 160);
  for (const Checkpoint& other : trained.curve) {
    CHECK_FALSE(by_delta(2)(other.validation, trained.kept.validation));
  }
  CHECK(assess(trained.censor.decisions(census().validation.x), census().validation).accuracy ==
        trained.kept.validation.accuracy);
}

TEST_CASE("a collapsed model loses, and a limit on discrimination comes before accuracy") {
  const auto scored = [](const Scores& scores) {
    Assessment assessment;
    static_cast<Scores&>(assessment) = scores;
    return assessment;
  };
  const Better within_limit = most_accurate_within(0.05);
  for (const Better& better : {by_delta(1), most_accurate({}), within_limit}) {
    CHECK(better(scored({0.6, 0.3}), scored({0.7, 0, true})));
  }
  CHECK(within_limit(scored({0.7, 0.04}), scored({0.9, 0.06})));
  CHECK(within_limit(scored({0.71, 0.05}), scored({0.7, 0})));
}

TEST_CASE("a loss that is not a number stops a run, and a search records that") {
  Split broken = census();
  broken.train.x.fill(NAN);
  CHECK(refuses(
      [&] {
        train(AlfrOptions{}, {broken.train, broken.validation, Rng{0}});
      },
      {"diverged"}));
  CHECK(run_once(LfrOptions{}, broken, Rng{0}).failed);
}

TEST_CASE("the priors are the paper's") {
  std::array<Indices, 4> seen;
  double beta = 0, gamma = 0;
  for (std::size_t i = 0; i < 2000; ++i) {
    const AlfrOptions alfr = draw_alfr(Rng{i});
    seen[0].push_back(alfr.layers), seen[1].push_back(alfr.units),
        seen[2].push_back(alfr.adversary_layers);
    seen[3].push_back(draw_lfr(Rng{i}).prototypes);
    beta += alfr.beta / 2000, gamma += alfr.gamma / 2000;
  }
  Indices ends;
  for (const Indices& values : seen) {
    ends.insert(ends.end(), {std::ranges::min(values), std::ranges::max(values)});
  }
  CHECK(ends == Indices{1, 3, 1, 100, 1, 3, 5, 50});
  CHECK(gap(beta, 25) < 0.05);
  CHECK(gap(gamma, 5) < 0.05);
}

TEST_CASE("winners are chosen on validation rows, scored on test rows, and compared in pairs") {
  const fairness::TrialResult accurate{0, 0, false, {0.9, 0.2}, {0.5, 0.1}},
      fair{0, 0, false, {0.8, 0}, {0.7, 0}};
  const fairness::TrialResult failed{0, 0, true, {1, 0}, {1, 0}};
  const Search a{{failed, accurate, fair}, {accurate}}, b{{accurate}, {accurate}};
  CHECK(winners(a, 0)[0].accuracy == 0.5);
  CHECK(winners(a, 1)[0].accuracy == 0.7);
  const PairedDifference difference = compare(a, b, 1);  // The differences are 0.3 and 0.
  CHECK(gap(difference.mean, 0.15) < 1e-12);
  CHECK(gap(difference.interval.value_or(stats::Interval{}).high, 0.15 + 12.7062 * 0.15) < 1e-4);
}

TEST_CASE("auditors find a faint, non-linear trace of S, and nothing in noise", "[.slow]") {
  Rng rng{1};
  const auto rows = [&](std::size_t count, bool leaky) {
    Examples e{rng.normal({count, 3}), zeros({count, 1}), zeros({count, 1}), zeros({count, 1})};
    for (std::size_t i = 0; i < count; ++i) {
      e.s.flat(i) = leaky ? e.x(i, 0) * e.x(i, 1) > 0 : rng.below(3) == 0;
      e.x(i, 1) *= 1e-4;
    }
    return e;
  };
  const std::vector<Finding> found =
      audit({rows(2000, true), rows(500, true), rows(2000, true)}, rng);
  CHECK(found[0].auc < 0.6);
  CHECK(found[1].auc > 0.98);
  CHECK(found[2].auc > 0.95);
  CHECK(gap(found[1].h_divergence, 4 * found[1].balanced_accuracy - 2) < 1e-9);
  CHECK(gap(strongest_auc(audit({rows(2000, false), rows(500, false), rows(5000, false)}, rng)),
            0.5) < 0.03);
}
