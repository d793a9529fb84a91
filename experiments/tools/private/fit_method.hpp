// What `pate fit` hands to a method, and what it gets back.
#pragma once

#include "beyond/noisy_descent/people.hpp"
#include "methods/privacy/gaussian.hpp"
#include "support/cli/run.hpp"
#include "tools/private/private_rows.hpp"
#include "tools/tables/model.hpp"

namespace pate {

struct FitTask {
  const PrivateRows& private_rows;
  const privacy::People& people;
  const io::Table& public_table;
  const tables::Encoder& encoder;
  std::string positive;  // What a decision of 1 stands for, in words.
  double epsilon, delta;
  nn::Rng noise;
};

// The noise is settled, and reported, from the number of people. Only `spend` looks at a private
// row.
struct FitPlan {
  privacy::GaussianNoise noise;
  cli::Json mechanism;  // For the report.
  std::function<tables::TableModel()> spend;
};

FitPlan plan_teachers(cli::Run& run, const FitTask& task, std::optional<std::size_t> teachers,
                      std::optional<std::size_t> queries);
FitPlan plan_gradient(cli::Run& run, const FitTask& task);

}  // namespace pate
