// Any of the three methods for tables, known by its options.
#pragma once

#include <algorithm>
#include <cmath>
#include <variant>

#include "beyond/noisy_code/noisy_code.hpp"
#include "methods/fairness/alfr.hpp"
#include "methods/fairness/lfr.hpp"

namespace tables {

using MethodOptions =
    std::variant<fairness::AlfrOptions, fairness::LfrOptions, fairness::NoisyCodeOptions>;

fairness::Trained train_method(const MethodOptions& options, const fairness::Task& task);

std::size_t steps_of(const MethodOptions& options);
double beta_of(const MethodOptions& options);
double gamma_of(const MethodOptions& options);

// The defaults suit 20,000 rows or more. Fewer are learned by heart sooner, so they get fewer steps
// and more decay, within limits that leave a tiny table something to learn.
template <class Options>
Options sized_for(std::size_t train_rows, Options options) {
  const double share = std::min(1.0, train_rows / 20'000.0);
  options.steps = options.steps * std::max(std::sqrt(share), 0.2);
  if constexpr (!std::is_same_v<Options, fairness::LfrOptions>) {
    options.weight_decay += std::min(0.1 / share - 0.1, 5.0);
  }
  return options;
}

}  // namespace tables
