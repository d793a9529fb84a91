#include "autodiff/kernels.hpp"
#include "harness/testing.hpp"
#include "methods/stats/intervals.hpp"
#include "methods/stats/neighbours.hpp"
#include "methods/stats/pca.hpp"
#include "methods/stats/scores.hpp"
#include "methods/stats/weighted_tally.hpp"

using namespace testing;

TEST_CASE("Student's t matches the printed tables") {
  CHECK(gap(stats::student_t_95(1), 12.7062) < 1e-5);
  CHECK(gap(stats::student_t_95(4), 2.776445) < 1e-5);
  CHECK(gap(stats::student_t_95(99), 1.984217) < 1e-5);
  CHECK(gap(stats::mean_interval({1, 2, 3, 4, 5}).high, 3 + 2.776445 * std::sqrt(0.5)) < 1e-5);
}

TEST_CASE("intervals for shares match Newcombe's worked examples") {
  CHECK(gap(stats::share_interval(81 / 263.0, 263).low, 0.2553) < 1e-4);
  CHECK(gap(stats::share_interval(81 / 263.0, 263).high, 0.3662) < 1e-4);
  CHECK(gap(stats::gap_interval({{48 / 80.0, 80}, {56 / 70.0, 70}}).low, 0.0524) < 1e-4);
  CHECK(gap(stats::gap_interval({{48 / 80.0, 80}, {56 / 70.0, 70}}).high, 0.3339) < 1e-4);
}

TEST_CASE("with few hits the interval is exact") {
  CHECK(gap(stats::share_interval(0, 20).high, 1 - std::pow(0.025, 1 / 20.0)) < 1e-9);
  CHECK(gap(stats::share_interval(1 / 29.0, 29).low, 1 - std::pow(0.975, 1 / 29.0)) < 1e-9);
}

TEST_CASE("counts are as precise as their people, and survey weights at most as their rows") {
  stats::WeightedTally counts, even, uneven;
  counts.add(true, {.people = 30});
  counts.add(false, {.people = 70});
  for (int i = 0; i < 100; ++i) {
    even.add(i < 30, {.each = 500});
    uneven.add(i < 10, {.each = i < 10 ? 9.0 : 1.0});
  }
  CHECK(gap(counts.effective().rows, 100) < 1e-9);
  CHECK(gap(even.effective().rows, 100) < 1e-9);
  CHECK(uneven.rate() == 0.5);
  CHECK(gap(uneven.effective().rows, 180.0 * 180 / 900) < 1e-9);
}

TEST_CASE("whitening restores a faint column, and drops copies and constants") {
  Rng rng{1};
  Tensor x = rng.normal({500, 4});
  for (std::size_t i = 0; i < 500; ++i) {
    x(i, 1) = 1e-4 * (x(i, 1) + x(i, 0));
    x(i, 2) = 2 * x(i, 0);
    x(i, 3) = 7;
  }
  const Tensor white = stats::whitening(x)(x);
  CHECK(gap(autodiff::dot(autodiff::transposed(white), white), tensor({2, 2}, {500, 0, 0, 500})) <
        1e-6);
}

TEST_CASE("whitening brings out a small difference between two distant columns") {
  Rng rng{2};
  Tensor x = rng.normal({400, 30}), hidden = rng.normal({400, 1});
  for (std::size_t i = 0; i < 400; ++i) x(i, 29) = x(i, 0) + 0.01 * hidden(i, 0);
  hidden -= xt::mean(hidden)();
  const Tensor white = stats::whitening(x)(x),
               weights = autodiff::dot(autodiff::transposed(white), hidden) / 400;
  CHECK(gap(autodiff::dot(white, weights), hidden) < 1e-6);
}

TEST_CASE("the first principal component lies along the points") {
  const Tensor x = tensor({3, 2}, {1, 1, 4, 5, 7, 9});
  CHECK(gap(xt::abs(stats::principal_components(x, 1)(x)), column({5, 0, 5})) < 1e-12);
}

TEST_CASE("neighbours come nearest first") {
  CHECK(stats::nearest(column({4.9, -1}), column({0, 10, 4, 6}), 3) ==
        std::vector<Indices>{{2, 3, 0}, {0, 2, 3}});
}

TEST_CASE("AUC counts ties as half") {
  CHECK(stats::auc(column({0.1, 0.4, 0.4, 0.8}), column({0, 0, 1, 1})) == 0.875);
}

TEST_CASE("a clear AUC beats luck, within its floor and its ceiling") {
  CHECK(gap(stats::clear_auc(10, 10), 0.83072) < 1e-5);  // 0.5 + 2.5 √(21 / 1200).
  CHECK(stats::clear_auc(100, 100) == 0.7);
  CHECK(stats::clear_auc(2, 2) == 0.95);
}
