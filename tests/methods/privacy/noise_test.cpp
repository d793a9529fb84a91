// Exact accounting, the audit's bound, and whether each Gaussian mechanism has the μ that it
// claims.
#include <numbers>

#include "beyond/cluster_votes/cluster_votes.hpp"
#include "beyond/membership/membership.hpp"
#include "beyond/noisy_descent/noisy_descent.hpp"
#include "harness/testing.hpp"
#include "methods/privacy/accountant.hpp"
#include "methods/stats/scores.hpp"
#include "nn/losses.hpp"

using namespace testing;
using namespace privacy;
using std::numbers::sqrt2;

// How many deviations of the noise lie between a release's means on two neighbours.
static double measured_mu(const std::function<Tensor(bool neighbour)>& release) {
  constexpr int trials = 2000;
  std::array<std::vector<double>, 2> mean;
  double variance = 0;
  for (const bool side : {false, true}) {
    std::vector<double>& m = mean.at(side);
    for (int trial = 0; trial < trials; ++trial) {
      const Tensor out = release(side);
      m.resize(out.size());
      for (std::size_t j = 0; j < m.size(); ++j) {
        m[j] += out.flat(j) / trials;
        variance += out.flat(j) * out.flat(j) / (2 * trials * m.size());
      }
    }
    for (const double value : m) variance -= value * value / (2 * m.size());
  }
  double distance = 0;
  for (std::size_t j = 0; j < mean[0].size(); ++j) distance += std::pow(mean[0][j] - mean[1][j], 2);
  return std::sqrt(distance / variance);
}

// The same for a yes-or-no answer, which a threshold on the noise decides.
static double measured_mu_of_answer(const std::function<bool(bool neighbour)>& yes) {
  const auto deviations = [&](bool side) {
    double share = 0, z = -5;
    for (int trial = 0; trial < 20'000; ++trial) share += yes(side) / 20'000.0;
    while (std::erfc(-z / sqrt2) / 2 < share && z < 5) z += 1e-3;
    return z;
  };
  return std::abs(deviations(true) - deviations(false));
}

TEST_CASE("the exact ε matches the reference", "[exact]") {
  const nlohmann::json cases = reference("pate/exact.json")["gaussian"];
  REQUIRE(cases.size() == 8);
  for (const auto& c : cases) {
    const Accountant accountant(GnMax{c["sigma"]}, gaussian_orders(), c["delta"]);
    CHECK(gap(accountant.spent_after(c["queries"]), c["epsilon"], 0) < 1e-7);
  }
}

TEST_CASE("the exact δ is the area by which one density passes e^ε times the other") {
  for (const auto& [mu, epsilon] : {std::pair(0.3, 0.1), {1.0, 1.0}, {3.0, 8.0}}) {
    const auto density = [](double z) {
      return std::exp(-z * z / 2) / std::sqrt(2 * std::numbers::pi);
    };
    double area = 0;
    for (int i = -12'000; i < 12'000; ++i) {
      area += std::max(0.0, density(i / 1e3) - std::exp(epsilon) * density(i / 1e3 - mu)) / 1e3;
    }
    CHECK(gap(exact_delta(mu, epsilon), area, 0) < 1e-5);
  }
}

TEST_CASE("the exact ε is under the Rényi bound, and calibrated noise just meets its budget") {
  Rng rng{1};
  for (int trial = 0; trial < 100; ++trial) {
    const double epsilon = std::exp(rng.uniform(-4.6, 2)), delta = std::exp(rng.uniform(-18, -5));
    const auto noise =
        calibrated({sqrt2, 1 + rng.below(5000), 2}, epsilon, delta).value_or(GaussianNoise{});
    const Accountant accountant(GnMax{noise.sigma}, gaussian_orders(), delta);
    CHECK(accountant.spent_after(noise.releases) <= epsilon);
    CHECK(accountant.spent_after(noise.releases) > 0.99 * epsilon);
    CHECK(accountant.independent_after(noise.releases).epsilon > epsilon);
  }
  CHECK(!Accountant(LnMax{0.2}, moment_orders(8), 1e-5).exact_after(1));
}

TEST_CASE("no noise is calibrated past the sampler's reach") {
  CHECK(!calibrated({1, 60, 100}, 1, 1e-14));
  // A vast budget would allow noise so faint that the neighbours' outputs could never meet.
  const GaussianNoise faint = calibrated({1, 1, 1}, 1e4, 1e-5).value_or(GaussianNoise{});
  CHECK(faint.mu() < 4);
  CHECK(faint.epsilon(1e-5) <= 1e4);
}

TEST_CASE("the noisy maximum and its threshold have the μ that is accounted for") {
  Rng noise{2};
  const auto winner_changes = [&](const Mechanism& mechanism) {
    return measured_mu_of_answer([&](bool side) {
      return answer(mechanism, side ? Histogram{3, 2} : Histogram{2, 3}, noise) == 0;
    });
  };
  CHECK(gap(winner_changes(GnMax{1}), mu_of(GnMax{1}, 1).value_or(0), 0) < 0.05);
  const ConfidentGnMax confident{3.5, 1, 2};
  const double of_test = measured_mu_of_answer([&](bool side) {
    return answer(confident, side ? Histogram{4, 1} : Histogram{3, 2}, noise).has_value();
  });
  const double of_answer = winner_changes(ConfidentGnMax{-100, 1, 2});
  CHECK(gap(std::hypot(of_test, of_answer), mu_of(confident, 1).value_or(0), 0) < 0.05);
}

TEST_CASE("the clusters' counts have the μ that is accounted for", "[cluster-counts]") {
  const Tensor centres = column({0, 10});
  Rng noise{3};
  const Tensor plain = noisy_counts(centres, column({1, 4, 6}), {7, 7, 2}, 0, noise);
  CHECK(std::tuple(plain(0, 7), plain(1, 2), xt::sum(plain)()) == std::tuple(2, 1, 3));

  GaussianNoise claimed = noise_on_counts({zeros({90, 1, 1, 1})});
  claimed.sigma = 1;
  const double mu = measured_mu([&](bool side) {
    return noisy_counts(centres, column({1, side ? 4.0 : 1e6}), {7, side ? 7U : 0U}, 1, noise);
  });
  CHECK(gap(mu, claimed.mu(), 0) < 0.05);
}

TEST_CASE("the noisy gradient adds up what the tape gives for each row, clipped",
          "[noisy-gradient]") {
  Rng rng{4};
  Parameter W{rng.normal({3, 4})};
  Tensor x = rng.normal({20, 3}, 0.4);
  Indices labels = rng.sample(20, 4);
  labels[0] = no_label;
  Tensor expected = zeros({3, 4});
  int clipped = 0;
  for (std::size_t i = 1; i < 20; ++i) {
    Tape tape;
    const Var logits = matmul(tape.constant(autodiff::take_rows(x, {i})), tape.read(W));
    const Tensor g = gradient(nn::cross_entropy(logits, {labels[i]}), {&W})[0];
    const double length = std::sqrt(xt::sum(g * g)());
    clipped += length > clip_length;
    expected += std::min(1.0, clip_length / length) * g;
  }
  CHECK((clipped > 2 && clipped < 17));
  CHECK(gap(noisy_gradient(W.value, x, labels, std::vector<double>(20, 1), 0, rng), expected) <
        1e-12);
}

TEST_CASE("a step of descent has the μ that is accounted for") {
  GaussianNoise claimed = noise_on_gradients(1, 2);
  claimed.sigma = 0.5;
  Rng noise{5};
  const double mu = measured_mu([&](bool side) {
    return noisy_gradient(zeros({1, 2}), column({0.3, 1e6}), {0, side}, {1, 1}, claimed.sigma,
                          noise);
  });
  CHECK(gap(mu * std::sqrt(descent_steps), claimed.mu(), 0) < 0.05);
}

TEST_CASE("a person with many rows has the μ of a person with one", "[row-weights]") {
  CHECK(row_weights({7, 3, 7, 7, nobody}, {1, 0, no_label, 0, no_label}) ==
        std::vector<double>{0.5, 1, 0, 0.5, 0});
  GaussianNoise claimed = noise_on_gradients(1, 2);
  claimed.sigma = 0.5;
  Rng noise{5};
  const double mu = measured_mu([&](bool side) {
    const Indices labels{0, side, side, side};
    return noisy_gradient(zeros({1, 2}), column({0.3, 1e6, 1e6, 1e6}), labels,
                          row_weights({0, 1, 1, 1}, labels), claimed.sigma, noise);
  });
  CHECK(gap(mu * std::sqrt(descent_steps), claimed.mu(), 0) < 0.05);
}

TEST_CASE("the count of people carries Laplace noise of scale 1/ε") {
  Indices person_of_row = autodiff::range(0, 300);
  person_of_row.insert(person_of_row.end(), {7, 7, nobody});
  CHECK(count_people(person_of_row) == 300);
  constexpr int trials = 1000;
  double mean_error = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const double count = noisy_count(person_of_row, 0.05, Rng{0}.stream("count", trial));
    mean_error += std::abs(count - 300) / trials;
  }
  CHECK(std::abs(mean_error - 20) < 2);
}

TEST_CASE("with nothing to learn, the weights wander as far as all the steps' noise takes them",
          "[descent]") {
  std::size_t steps = 0;
  const Tensor W = descend_noisily(zeros({10, 500}), Indices(10, no_label), one_row_each(10), 2, 3,
                                   Rng{6}, [&](const Tensor&) { ++steps; });
  double variance = 0;
  for (std::size_t left = 1; left <= steps; ++left)
    variance += std::pow(1 - std::pow(0.9, left), 2) / steps;
  CHECK(steps == noise_on_gradients(500, 2).releases);
  CHECK(gap(std::sqrt(xt::mean(W * W)()), std::sqrt(variance), 0) < 0.07);
}

TEST_CASE("the audit's bound matches the reference", "[audit-bound]") {
  const nlohmann::json cases = reference("pate/exact.json")["audit"];
  REQUIRE(cases.size() == 4);
  for (const auto& c : cases) {
    CHECK(gap(refuted_epsilon({c["canaries"], c["guesses"], c["right"]}, c["delta"]),
              c["epsilon"]) < 1e-7);
  }
}

TEST_CASE("against randomised response, the audit comes close to ε and seldom passes it") {
  Rng rng{7};
  int too_high = 0, close = 0;
  for (int trial = 0; trial < 200; ++trial) {
    Attack attack{100, 100, 0};
    for (int i = 0; i < 100; ++i) attack.right += rng.uniform() < 0.75;
    too_high += chance_of_success(attack, std::log(3), 0) < 0.05;
    close += chance_of_success(attack, 0.3, 0) < 0.05;
  }
  CHECK(too_high <= 16);
  CHECK(close >= 180);
}

TEST_CASE("a coin plants each canary in place of its own ordinary row", "[canaries]") {
  LabelledImages images{Rng{8}.normal({400, 1, 1, 1}), Rng{8}.sample(400, 10)};
  const LabelledImages before = images;
  const Canaries canaries = plant_canaries(images, 200, Rng{9});
  const std::size_t planted = std::ranges::count(canaries.planted, 1);
  CHECK((planted > 75 && planted < 125));
  CHECK(gap(stats::agreement(images.labels, before.labels), 1 - planted / 400.0) < 1e-12);
  CHECK(stats::agreement(canaries.wrong_labels, canaries.ordinary.labels) == 0);
  CHECK(right_guesses({5, -1, 0, 3, -4, 1}, {1, 1, 1, 0, 0, 0}, 4) == 2);
  CHECK(right_guesses({5, -1, 0, 3, -4, 1}, {1, 1, 1, 0, 0, 0}, 2) == 2);
}
