// Adds up the costs of all queries and turns the total into an ε.
#pragma once

#include "methods/privacy/costs.hpp"

namespace privacy {

using Orders = std::vector<double>;
Orders moment_orders(std::size_t moments);  // λ = 2, …, moments + 1
Orders gaussian_orders();                   // 2 to 100 in halves, then a few up to 512

struct Bound {
  double epsilon;
  double order, cost;  // The λ that gave it, and the total cost there.
};

class Accountant {
 public:
  Accountant(const Mechanism& mechanism, Orders orders, double delta);
  void charge(const Histogram& votes);

  // From Rényi costs, for any votes at all.
  Bound independent() const { return independent_after(queries()); }
  Bound independent_after(std::size_t queries) const;
  // Also for any votes, and smaller, but for Gaussian noise only.
  std::optional<double> exact_after(std::size_t queries) const;
  // The better of those two: the number to stop on.
  double spent_after(std::size_t queries) const;
  double spent() const { return spent_after(queries()); }
  // The number to publish. For a few answers with Laplace noise, plain addition is better still.
  double best_after(std::size_t queries) const;
  // The most queries, up to `limit`, that are within the budget.
  std::size_t affordable(double epsilon, std::size_t limit) const;
  // From the votes, and so itself a secret.
  Bound dependent() const;
  double dependent_epsilon_after(std::size_t queries) const;  // From 1 to queries().

  const Mechanism& mechanism() const { return mechanism_; }
  std::size_t queries() const { return dependent_epsilons_.size(); }
  double delta() const { return delta_; }
  double last_order() const { return orders_.back(); }

 private:
  Bound best_bound(const std::vector<double>& costs) const;

  Mechanism mechanism_;
  Orders orders_;
  double delta_;
  std::vector<double> dependent_costs_;     // The total so far, at each order.
  std::vector<double> dependent_epsilons_;  // After each query.
};

}  // namespace privacy
