#include "tools/tables/methods.hpp"

namespace tables {

fairness::Trained train_method(const MethodOptions& options, const fairness::Task& task) {
  const auto* alfr = std::get_if<fairness::AlfrOptions>(&options);
  if (alfr && alfr->beta == 0 && group_count(task.train) > 2) {
    // With no adversary, S matters only to the scores, but the paper's loss wants it to be 0 or 1.
    fairness::Examples rows = task.train;
    rows.s = xt::cast<nn::Real>(rows.s > nn::Real{0});
    return train(*alfr, {rows, task.validation, task.rng, task.tick});
  }
  return std::visit([&](const auto& chosen) { return train(chosen, task); }, options);
}

std::size_t steps_of(const MethodOptions& options) {
  return std::visit([](const auto& chosen) { return chosen.steps; }, options);
}

double beta_of(const MethodOptions& options) {
  return std::visit([](const auto& chosen) { return chosen.beta; }, options);
}

double gamma_of(const MethodOptions& options) {
  return std::visit([](const auto& chosen) { return chosen.gamma; }, options);
}

}  // namespace tables
