// How often the verdicts find a gap or a leak that is not there, and one that is.
#include "tools/tables/verdict.hpp"

#include <fmt/format.h>

#include <numeric>

#include "beyond/audit/audit.hpp"
#include "harness/testing.hpp"

namespace calibration {

using namespace testing;
using fairness::GroupTallies;

enum class Weighting { none, counts, survey, by_outcome };

struct Population {
  Indices sizes;
  double rate;  // Of positive decisions.
  bool labelled = false;
  Weighting weighting = Weighting::none;
  double advantage = 0;  // Added to the first group's rate.
};

static tables::Subject subject_with_whole_error_rate() {
  return {"", "", {}, {}, 0, tables::usual_min_group, tables::false_alarm_rate};
}

// Labels follow decisions in the same way in every group, so equal rates are fair by all criteria.
static fairness::Assessment sample(const Population& population, Rng& rng) {
  std::vector<Real> decisions, labels, groups;
  std::vector<stats::RowWeight> weights;
  for (std::size_t g = 0; g < population.sizes.size(); ++g) {
    const double rate = population.rate + (g == 0 ? population.advantage : 0);
    // Every other group's positive rows are sampled three times as often, and weigh a third.
    const double boost = population.weighting == Weighting::by_outcome && g % 2 == 0 ? 3 : 1;
    std::array<std::array<std::size_t, 2>, 2> counts{};
    const auto add_row = [&](bool decision, bool label, stats::RowWeight weight) {
      decisions.push_back(decision);
      labels.push_back(label);
      groups.push_back(g);
      weights.push_back(weight);
    };
    for (std::size_t i = 0; i < population.sizes[g]; ++i) {
      const bool decision = rng.uniform() < boost * rate / (boost * rate + 1 - rate);
      const bool label = rng.uniform() < (decision ? 0.8 : population.rate / 2);
      double weight = decision ? 1 / boost : 1;
      if (population.weighting == Weighting::survey) weight = std::exp(rng.normal());
      if (population.weighting == Weighting::counts) {
        ++counts[decision][label];
      } else {
        add_row(decision, label, {.each = weight});
      }
    }
    for (const bool decision : {false, true}) {
      for (const bool label : {false, true}) {
        if (counts[decision][label] > 0) add_row(decision, label, {counts[decision][label]});
      }
    }
  }
  const auto as_column = [](const std::vector<Real>& values) {
    Tensor result = zeros({values.size(), 1});
    std::ranges::copy(values, result.data());
    return result;
  };
  const Tensor y = as_column(labels);
  return fairness::assess(as_column(decisions),
                          {y, y, as_column(groups), full(y.shape(), population.labelled)}, weights);
}

struct Shares {
  double found = 0;     // Runs in which any verdict finds a gap.
  double off_zero = 0;  // Runs whose interval for the gap leaves out 0.
};

static Shares gaps_found(const Population& population, std::size_t runs, Rng& rng) {
  const tables::Subject subject = subject_with_whole_error_rate();
  Shares shares;
  for (std::size_t run = 0; run < runs; ++run) {
    const fairness::Assessment a = sample(population, rng);
    const bool found = finds_gap(a, &GroupTallies::accepted, subject) ||
                       finds_gap(a, &GroupTallies::true_positive, subject) ||
                       finds_gap(a, &GroupTallies::false_positive, subject);
    if (found) shares.found += 1.0 / runs;
    if (a.discrimination_interval.low > 0) shares.off_zero += 1.0 / runs;
  }
  return shares;
}

// Auditors whose scores are independent are the worst case, since each is a fresh chance.
static double leaks_found(const Indices& sizes, double leak, std::size_t runs, Rng& rng) {
  const tables::Subject subject = subject_with_whole_error_rate();
  const std::size_t rows = std::accumulate(sizes.begin(), sizes.end(), std::size_t{0});
  const std::size_t audits = sizes.size() == 2 ? 1 : sizes.size();
  stats::Tally found;
  for (std::size_t run = 0; run < runs; ++run) {
    bool any = false;
    for (std::size_t i = 0; i < audits * fairness::scores_of_audit; ++i) {
      const std::size_t group = i % audits;
      Tensor s = zeros({rows, 1});
      Tensor scores = rng.normal({rows, 1});
      for (std::size_t row = 0; row < sizes[group]; ++row) {
        s.flat(row) = 1;
        if (group == 0) scores.flat(row) += leak;
      }
      any |= tables::finds_leak({stats::auc(scores, s), sizes[group], rows - sizes[group],
                                 audits * fairness::scores_of_audit},
                                subject);
    }
    found.add(any);
  }
  return found.rate();
}

// 5%, and three standard errors of a count over so many runs.
static double about_five_percent(std::size_t runs) { return 0.05 + 3 * std::sqrt(0.0475 / runs); }

static Indices one_large_group(std::size_t groups, std::size_t large, std::size_t small) {
  Indices sizes(groups, small);
  sizes.back() = large;
  return sizes;
}

TEST_CASE("fair decisions are seldom found unfair, counting all of a run's tests") {
  Rng rng{1};
  constexpr std::size_t runs = 300;
  for (const Population& fair :
       std::vector<Population>{{{300, 300}, 0.5, true},
                               {one_large_group(5, 1500, 30), 0.005, true, Weighting::counts},
                               {Indices(30, 50), 0.5},
                               {{200, 200, 200}, 0.4, true, Weighting::survey},
                               {Indices(30, 200), 0.003, false, Weighting::survey},
                               {{35, 1000}, 0.4, true, Weighting::by_outcome}}) {
    const Shares shares = gaps_found(fair, runs, rng);
    CHECK(shares.found < about_five_percent(runs));
    CHECK(shares.off_zero < about_five_percent(runs));
  }
}

TEST_CASE("real gaps are found, also among many groups, rare positives and weights") {
  Rng rng{2};
  for (const Population& unfair :
       std::vector<Population>{{{500, 500}, 0.4, true, Weighting::none, 0.15},
                               {{30, 3000}, 0.005, false, Weighting::none, 0.2},
                               {Indices(30, 100), 0.3, false, Weighting::counts, 0.35},
                               {{800, 800}, 0.4, false, Weighting::survey, 0.2},
                               {Indices(10, 200), 0.01, false, Weighting::survey, 0.2}}) {
    CHECK(gaps_found(unfair, 30, rng).found > 0.85);
  }
}

TEST_CASE("many audits of noise seldom find a leak, and still find a real one") {
  Rng rng{3};
  CHECK(leaks_found({60, 60}, 0, 400, rng) < about_five_percent(400));
  CHECK(leaks_found(Indices(30, 6), 0, 100, rng) < about_five_percent(100));
  CHECK(leaks_found(Indices(30, 15), 1.5, 20, rng) > 0.85);
}

// It takes a few minutes, and prints each share: unit_tests [calibration]
TEST_CASE("false alarms, over every kind of table", "[.][calibration]") {
  Rng rng{4};
  for (const std::size_t groups : {2, 3, 10, 30}) {
    const std::size_t runs = groups < 10 ? 1000 : 300;
    for (const Indices& sizes : {Indices(groups, 200), one_large_group(groups, 3000, 35)}) {
      for (const double rate : {0.4, 0.01}) {
        for (const bool labelled : {false, true}) {
          for (const Weighting weighting :
               {Weighting::none, Weighting::survey, Weighting::by_outcome}) {
            const Shares shares = gaps_found({sizes, rate, labelled, weighting}, runs, rng);
            fmt::print(
                "{} groups of {} to {}, rate {}, labels {}, weighting {}: gap {:.3f}, interval "
                "{:.3f}\n",
                groups, sizes[0], sizes.back(), rate, labelled, static_cast<int>(weighting),
                shares.found, shares.off_zero);
            CHECK(shares.found < about_five_percent(runs));
            CHECK(shares.off_zero < about_five_percent(runs));
          }
        }
      }
    }
    for (const Indices& sizes : {Indices(groups, 30), one_large_group(groups, 450, 5)}) {
      const double found = leaks_found(sizes, 0, 1000, rng);
      fmt::print("{} groups of {} to {} test rows: leak {:.3f}\n", groups, sizes[0], sizes.back(),
                 found);
      CHECK(found < about_five_percent(1000));
    }
  }
}

}  // namespace calibration
