#include <sstream>

#include "harness/testing.hpp"
#include "methods/privacy/answers.hpp"
#include "methods/privacy/tutorial.hpp"

using namespace testing;
using namespace privacy;

namespace {

Votes reference_votes(const std::string& name, std::size_t rows) {
  std::ifstream file(BLINDFOLD_TESTS "/reference/pate/" + name);
  std::string line;
  std::getline(file, line);
  Votes votes;
  while (votes.size() < rows && std::getline(file, line)) {
    std::ranges::replace(line, ',', ' ');
    std::istringstream cells(line);
    votes.emplace_back(std::istream_iterator<std::size_t>(cells),
                       std::istream_iterator<std::size_t>());
  }
  return votes;
}

Accountant charged(const Votes& votes, const Mechanism& mechanism = LnMax{0.2},
                   const Orders& orders = moment_orders(8)) {
  Accountant accountant(mechanism, orders, 1e-5);
  for (const Histogram& histogram : votes) accountant.charge(histogram);
  return accountant;
}

Votes unanimous_then_tied(std::size_t unanimous, std::size_t tied) {
  Votes votes(unanimous, {100, 0, 0, 0, 0, 0, 0, 0, 0, 0});
  votes.insert(votes.end(), tied, {50, 50, 0, 0, 0, 0, 0, 0, 0, 0});
  return votes;
}

constexpr double tiniest = 1e-290;

}  // namespace

TEST_CASE("ε matches the reference for every votes file",
          "[composition][epsilon][confident][step7]") {
  const nlohmann::json expected = reference("pate/epsilons.json");
  CHECK(gaussian_orders() == expected["grid"].get<Orders>());
  for (const auto& c : expected["cases"]) {
    INFO(c.dump());
    const auto& p = c["params"];
    const Mechanism mechanism = c["mechanism"] == "lnmax" ? Mechanism(LnMax{p["gamma"]})
                                : c["mechanism"] == "gnmax"
                                    ? Mechanism(GnMax{p["sigma"]})
                                    : ConfidentGnMax{p["T"], p["sigma1"], p["sigma2"]};
    const Votes votes = reference_votes(c["votes"], c["queries"]);
    const Accountant accountant =
        charged(votes, mechanism,
                c.contains("moments") ? moment_orders(c["moments"][1]) : gaussian_orders());
    CHECK(gap(accountant.independent().epsilon, c["eps_independent"], tiniest) < 1e-9);
    CHECK(gap(accountant.dependent().epsilon, c["eps_dependent"], tiniest) < 1e-9);
    CHECK(gap(accountant.dependent().cost, c["rdp_dependent_at_order"], tiniest) < 1e-9);
    CHECK(accountant.independent().order == c["order_independent"].get<double>());
    CHECK(accountant.dependent().order == c["order_dependent"].get<double>());
    if (const auto* confident = std::get_if<ConfidentGnMax>(&mechanism)) {
      double answered = 0;
      for (const Histogram& histogram : votes) answered += chance_of_answer(*confident, histogram);
      CHECK(gap(answered, c["expected_answered"]) < 1e-9);
      const auto at_expected = [&](double lambda) {
        const double answer_cost = independent_cost(GnMax{confident->sigma}, lambda);
        return votes.size() * independent_cost(*confident, lambda) -
               (votes.size() - answered) * answer_cost + std::log(1e5) / (lambda - 1);
      };
      CHECK(gap(at_expected(std::ranges::min(gaussian_orders(), {}, at_expected)),
                c["eps_independent_at_expected_answered"]) < 1e-9);
    }
  }
}

TEST_CASE("single histograms cost what the reference says",
          "[lnmax-q][lnmax-dependent][gnmax-q][gnmax-dependent]") {
  const nlohmann::json expected = reference("pate/epsilons.json");
  for (const auto& h : expected["single_histograms"]) {
    INFO(h["name"].get<std::string>());
    for (const auto& c : h["lnmax"]) {
      const LnMax m{c["gamma"]};
      const double q = log_q(m, h["votes"]);
      CHECK(gap(q, c["logq"], tiniest) < 1e-9);
      for (std::size_t i = 0; i < c["moments"].size(); ++i) {
        const double l = c["moments"][i];
        CHECK(gap(l * dependent_cost(m, q, l + 1), c["log_mgf"][i], tiniest) < 1e-9);
      }
    }
    for (const auto& c : h["gnmax"]) {
      const GnMax m{c["sigma"]};
      const double q = log_q(m, h["votes"]);
      CHECK(gap(q, c["logq"], tiniest) < 1e-9);
      for (std::size_t i = 0; i < c["orders"].size(); ++i) {
        CHECK(gap(dependent_cost(m, q, c["orders"][i]), c["rdp"][i], tiniest) < 1e-9);
      }
    }
  }
}

TEST_CASE("the data-independent ε needs no votes", "[lnmax-independent][gnmax-independent]") {
  CHECK(charged(unanimous_then_tied(9000, 0)).independent().epsilon == 1451.5129254649705);
  CHECK(gap(charged({}, GnMax{40}, gaussian_orders()).independent_after(100).epsilon,
            100 * 14.5 / 1600 + std::log(1e5) / 13.5) < 1e-14);
}

TEST_CASE("every tie is paid for, wherever it comes") {
  CHECK(gap(charged(unanimous_then_tied(9000, 0)).dependent().epsilon, 1.44227) < 1e-5);
  CHECK(gap(charged(unanimous_then_tied(8999, 1)).dependent().epsilon, 1.84227) < 1e-5);
  CHECK(gap(charged(unanimous_then_tied(8900, 100)).dependent().epsilon, 27.5138) < 1e-5);
  Votes votes = unanimous_then_tied(10, 8990);
  CHECK(gap(charged(votes).dependent().epsilon, 1449.9129) < 1e-7);
  std::ranges::reverse(votes);
  CHECK(gap(charged(votes).dependent().epsilon, 1449.9129) < 1e-7);
}

TEST_CASE("close votes cost the data-independent amount, never NaN or less") {
  for (const double lambda : moment_orders(8)) {
    CHECK(dependent_costs(LnMax{1}, {6, 5}, {lambda})[0] == independent_cost(LnMax{1}, lambda));
    CHECK(dependent_costs(LnMax{0.5}, {35, 33, 32}, {lambda})[0] ==
          independent_cost(LnMax{0.5}, lambda));
  }
}

TEST_CASE("ε never falls with a query, and the dependent cost never passes the other") {
  Rng rng{1};
  for (int trial = 0; trial < 60; ++trial) {
    const double noise = std::exp(rng.uniform(-1, 5));
    const std::array<Mechanism, 3> mechanisms{
        LnMax{1 / noise}, GnMax{noise}, ConfidentGnMax{rng.uniform(0, 300), 2 * noise, noise}};
    const Mechanism& mechanism = mechanisms.at(trial % 3);
    Accountant accountant(mechanism, gaussian_orders(), 1e-5);
    for (int query = 0; query < 20; ++query) {
      Histogram votes = rng.sample(2 + rng.below(9), 1 + rng.below(40));
      votes[0] += rng.below(3000);
      const double lambda = rng.uniform(1.1, 60);
      const double cost = dependent_costs(mechanism, votes, {lambda})[0];
      CHECK(cost >= 0);
      CHECK(cost <=
            std::visit([=](const auto& m) { return independent_cost(m, lambda); }, mechanism));
      const Accountant before = accountant;
      accountant.charge(votes);
      CHECK(accountant.independent().epsilon >= before.independent().epsilon);
      CHECK(accountant.dependent().epsilon >= before.dependent().epsilon);
      CHECK(accountant.dependent().epsilon <= accountant.independent().epsilon);
    }
  }
}

TEST_CASE("the noise overturns a vote as often as theory says", "[noisy-argmax][step6]") {
  Rng noise{2};
  const auto share_of = [&](std::optional<std::size_t> outcome, const Mechanism& mechanism) {
    double count = 0;
    for (int i = 0; i < 100'000; ++i) count += answer(mechanism, {55, 45}, noise) == outcome;
    return count / 100'000;
  };
  CHECK(gap(share_of(1, LnMax{0.2}), std::exp(-2)) < 0.004);
  CHECK(gap(share_of(1, GnMax{10}), std::erfc(0.5) / 2) < 0.005);
  CHECK(gap(share_of(std::nullopt, ConfidentGnMax{65, 10, 1}), 0.841345) < 0.004);
}

TEST_CASE("asking stops before the budget is passed") {
  Accountant accountant(GnMax{40}, gaussian_orders(), 1e-5);
  Rng noise{3};
  const std::size_t asked =
      ask(unanimous_then_tied(500, 0), autodiff::range(0, 500), 1.36, accountant, noise)
          .rows()
          .size();
  CHECK(asked == 100);
  CHECK(accountant.affordable(1.36, 500) == 100);
  CHECK(accountant.spent() <= 1.36);
  CHECK(accountant.spent_after(101) > 1.36);
}

TEST_CASE("the tutorial's call hides all but the first ten queries") {
  const Votes votes = reference_votes("votes-100.csv", 9000);
  Indices labels;
  for (const Histogram& histogram : votes) labels.push_back(plurality(histogram));
  CHECK(gap(charged(votes).dependent().epsilon, 46.95) < 1e-3);
  CHECK(gap(charged(as_the_tutorial_reads(votes, labels)).dependent().epsilon, 3.31) < 0.02);
}

TEST_CASE("a user's own predictions, noise and budget are checked") {
  CHECK(refuses([] { count_votes({}, 2); }, {"no teachers"}));
  CHECK(refuses([] { count_votes({{0}, {0, 1}}, 2); }, {"same rows"}));
  CHECK(refuses([] { count_votes({{0, 2}}, 2); }, {"numbered from 0"}));
  for (const Mechanism& noiseless :
       std::vector<Mechanism>{LnMax{-1}, GnMax{0}, ConfidentGnMax{10, NAN, 1}}) {
    CHECK(refuses([&] { Accountant(noiseless, gaussian_orders(), 1e-5); }, {"above 0"}));
  }
  Accountant accountant(GnMax{40}, gaussian_orders(), 1e-5);
  Rng noise{0};
  CHECK(ask({{3, 1}}, {0}, NAN, accountant, noise).labels().empty());
}
