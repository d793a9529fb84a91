#include "beyond/table_teachers/table_teachers.hpp"

#include <algorithm>
#include <numbers>

#include "nn/losses.hpp"
#include "nn/optim.hpp"

namespace privacy {

using nn::Real;
using nn::Tensor;
using nn::Var;
using std::size_t;

std::optional<TablePlan> plan_for(size_t people, size_t public_rows, double epsilon, double delta,
                                  std::optional<size_t> teachers, std::optional<size_t> queries) {
  // More teachers drown more noise, but each needs people: 20 at least, and 130 if possible.
  const size_t usual = std::max(std::min<size_t>(people / 20, 250), people / 130);
  const size_t voters = teachers.value_or(std::clamp<size_t>(usual, 1, 1000));
  // With σ at a third of the teachers, a unanimous vote is overturned about once in sixty.
  // A student learns nothing from very few answers, and a linear one little more from very many.
  constexpr size_t least_queries = 50, most_queries = 5000;
  const size_t comfortable =
      Accountant(GnMax{voters / 3.0}, gaussian_orders(), delta).affordable(epsilon, most_queries);
  const size_t asked =
      std::min(queries.value_or(std::max(comfortable, least_queries)), public_rows);

  const auto noise = calibrated({std::numbers::sqrt2, asked, 2}, epsilon, delta);
  return noise ? std::optional(TablePlan{voters, *noise}) : std::nullopt;
}

// [partition]
std::vector<Indices> partition(const Indices& person_of_row, size_t teachers) {
  std::vector<Indices> shares(teachers);
  for (size_t row = 0; row < person_of_row.size(); ++row) {
    const size_t person = person_of_row[row];
    if (person != nobody) shares[person % teachers].push_back(row);
  }
  return shares;
}
// [/partition]

nn::Mlp fit_logistic(const Tensor& x, const Tensor& y, const Tensor& labelled) {
  nn::Mlp model{{nn::Linear(autodiff::zeros({x.shape(1), 1}), autodiff::zeros({1}))}};
  if (std::ranges::count(labelled.storage(), 1) == 0) return model;
  // The loss is convex and the batch is whole, so a few large steps are enough.
  optim::Adam adam(0.05);
  for (int step = 0; step < 200; ++step) {
    nn::Tape tape;
    // A standard normal prior on each weight, which matters as much as the rows are few.
    const Var prior = Real{0.5} / x.shape(0) * sum(square(tape.read(model.layers[0].weight)));
    const Var loss = nn::log_loss(model(tape.constant(x)), y, labelled) + prior;
    adam.descend(model.parameters(), gradient(loss, model.parameters()));
  }
  return model;
}

Indices classify(const nn::Mlp& model, const Tensor& x) {
  const Tensor logits = nn::evaluate(model, x, 1024);
  Indices classes;
  for (const Real logit : logits.storage()) classes.push_back(logit > 0);
  return classes;
}

nn::Mlp train_table_student(const Tensor& public_x, const NoisyAnswers& answers) {
  Tensor y = autodiff::zeros({answers.labels().size(), 1});
  std::ranges::copy(answers.labels(), y.data());
  return fit_logistic(autodiff::take_rows(public_x, answers.rows()), y,
                      autodiff::full(y.shape(), 1));
}

}  // namespace privacy
