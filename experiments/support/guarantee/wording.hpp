// Saying in a report what an ε promises.
#pragma once

#include "methods/privacy/gaussian.hpp"
#include "support/report/report.hpp"

namespace pate {

// Starts the "privacy" section. An audit of a recipe has no count of queries.
void report_epsilon(report::Report& report, const report::Json& epsilons, double delta,
                    std::optional<std::size_t> queries);
std::string meaning_of(double epsilon, double delta);
// For the experiments, whose noise always comes from the seed in their report.
std::string seeded_experiment(double epsilon, double delta);
void report_seeded_noise(report::Report& report, const privacy::GaussianNoise& noise, double delta);

}  // namespace pate
