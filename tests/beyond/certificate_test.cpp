// The certificate, and what training for other criteria is built from.
#include "beyond/certificate/certificate.hpp"

#include "autodiff/kernels.hpp"
#include "beyond/audit/audit.hpp"
#include "beyond/noisy_code/noisy_code.hpp"
#include "harness/testing.hpp"

using namespace testing;
using namespace fairness;

// One column of codes, each −1 or, with this chance, +1.
static Tensor two_places(std::size_t rows, double chance, Rng& rng) {
  Tensor codes = zeros({rows, 1});
  for (Real& code : codes.storage()) code = rng.uniform() < chance ? 1 : -1;
  return codes;
}

static double normal_gap(double distance, double sigma) {
  return std::erf(distance / (2 * sigma) / std::sqrt(2));
}

TEST_CASE("the total variation of two bumps is known", "[certificate]") {
  Rng rng{1};
  CHECK(gap(total_variation(tensor({1, 2}, {0, 0}), tensor({1, 2}, {0.6, 0.8}), 1, 40'000, rng),
            normal_gap(1, 1)) < 0.005);
  CHECK(total_variation(column({0.3, 0.5}), column({0.5, 0.3, 0.3, 0.5}), 0.01, 100, rng) < 1e-3);
  const Tensor same = full({200, 1}, 0.5);
  const double margins = std::sqrt(std::log(1 / 0.045) / 200) + std::sqrt(std::log(200) / 2000);
  CHECK(gap(total_variation_bound(same, same, 1, 0.05, 1000, rng), margins) < 1e-6);
}

TEST_CASE("on mixtures whose total variation is known, the bound holds and is close",
          "[.thorough]") {
  int held = 0, close = 0, held_with_no_margin = 0;
  for (std::uint64_t trial = 0; trial < 200; ++trial) {
    Rng rng{trial};
    const double a = rng.uniform(), b = rng.uniform(), sigma = rng.uniform(0.3, 1);
    const double truth = std::abs(a - b) * normal_gap(2, sigma);
    const Tensor codes0 = two_places(1500, a, rng), codes1 = two_places(1500, b, rng);
    const double bound = total_variation_bound(codes0, codes1, sigma, 0.05, 3000, rng);
    held += bound >= truth;
    close += bound <= truth + 0.1;
    held_with_no_margin += bound - 0.075 >= truth;
  }
  CHECK(held >= 190);
  CHECK(close >= 180);
  CHECK(held_with_no_margin < 150);
}

TEST_CASE("no auditor beats the certificate, and a code that leaks gets one near 1", "[.slow]") {
  Rng rng{2};
  const auto rows = [&](double shift) {
    Examples e{rng.normal({1200, 2}, 0.3), zeros({1200, 1}), zeros({1200, 1}), full({1200, 1}, 1)};
    for (std::size_t i = 0; i < e.size(); i += 3) e.s.flat(i) = 1, e.x(i, 0) += shift;
    return e;
  };
  const Censor censor{
      .enc = {}, .dec = {}, .pred = {}, .activation = Activation::none, .noise = 0.4};
  for (const double shift : {0.4, 4.0}) {
    const Split split{rows(shift), rows(shift), rows(shift)};
    const double bound = certified_gap(censor, split.test, 2, Criterion::parity, rng);
    CHECK(bound > normal_gap(shift, 0.5));
    CHECK(bound < normal_gap(shift, 0.5) + 0.15);
    for (const Finding& found : audit(censor.release(split, rng), rng))
      CHECK(found.h_divergence / 2 <= bound);
  }
}

TEST_CASE("the certificate asks what the criterion hides, of every pair") {
  Examples e{zeros({3000, 1}), zeros({3000, 1}), zeros({3000, 1}), full({3000, 1}, 1)};
  for (std::size_t i = 0; i < e.size(); ++i) {
    e.s.flat(i) = i % 3;
    e.x.flat(i) = e.y.flat(i) = i % 10 < (i % 3 == 2 ? 8 : 2);  // The code is the label.
  }
  const Censor censor{
      .enc = {}, .dec = {}, .pred = {}, .activation = Activation::none, .noise = 0.1};
  CHECK(gap(certified_gap(censor, e, 3, Criterion::parity, Rng{3}), 0.68) < 0.03);
  CHECK(certified_gap(censor, e, 3, Criterion::odds, Rng{3}) < 0.2);
  CHECK(certified_gap(censor, e, 4, Criterion::odds, Rng{3}) == 1);
}

TEST_CASE("a cell's rate is set against its own stratum's", "[many-groups][strata]") {
  const Tensor y = column({1, 1, 1, 1, 0, 0, 0}), s = column({0, 0, 0, 1, 0, 1, 1});
  const Examples rows{y, y, s, column({1, 1, 1, 1, 1, 1, 0})};
  CHECK(cells_of(rows, Criterion::parity).at(1).rows == Indices{3, 5, 6});
  CHECK(cells_of(rows, Criterion::opportunity).size() == 2);
  // The cells' rates are 0 and 0.5 among the negative rows, and 1 and 0 among the positive ones.
  const Tensor contrasts = rate_contrasts(cells_of(rows, Criterion::odds), 2);
  CHECK(gap(autodiff::dot(contrasts, column({0, 0, 1, 0, 1, 1, 0, 0})),
            column({-0.25, 0.25, 0.25, -0.75})) < 1e-6);
}

TEST_CASE("balancing gives each class half the weight, and is what a model is judged by",
          "[balanced]") {
  const Tensor y = column({1, 0, 0, 0, 0, 1}), s = column({0, 0, 1, 1, 0, 1});
  Examples rows{y, y, s, column({1, 1, 1, 1, 1, 0})};
  const Assessment a = assess(column({1, 1, 0, 0, 0, 0}), rows);
  CHECK(gap(Goal{Criterion::parity, true}.accuracy_of(a), (1 + 0.75) / 2) < 1e-9);
  CHECK(gap(Goal{}.accuracy_of(a), 0.8) < 1e-9);
  balance_classes(rows);
  CHECK(gap(rows.weight, column({3, 0.75, 0.75, 0.75, 0.75, 0})) == 0);
}
