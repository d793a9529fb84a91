// Checking a budget, and saying in a report what it promises.
#pragma once

#include "methods/privacy/accountant.hpp"
#include "methods/privacy/gaussian.hpp"
#include "support/cli/run.hpp"

namespace pate {

// e²⁰ is 500 million: a bound on odds that promises nothing.
constexpr double meaningless_epsilon = 20;

[[noreturn]] void refuse_delta(double delta);
// Calibrates it, or refuses δ.
privacy::GaussianNoise noise_within(const privacy::GaussianNoise& noise, double epsilon,
                                    double delta);
// For image teachers, whose noise is given: refuses a budget that buys no query, or δ.
void check_budget(const privacy::Accountant& accountant, double budget, std::size_t most_queries);
// What is wrong with this δ, or nothing.
std::string too_large_delta(double delta, std::size_t people);
// For the experiments, which protect nothing, and whose ε is right at any δ.
void warn_of_large_delta(cli::Run& run, double delta, std::size_t private_rows);

// Starts the "privacy" section.
void report_epsilon(cli::Run& run, const cli::Json& epsilons, double delta, std::size_t queries);
std::string meaning_of(double epsilon, double delta);
// For the experiments, whose noise always comes from the seed in their report.
std::string seeded_experiment(double epsilon, double delta);
void report_seeded_noise(cli::Run& run, const privacy::GaussianNoise& noise, double delta);

cli::Json describe_descent(const privacy::GaussianNoise& noise, std::size_t people);

}  // namespace pate
