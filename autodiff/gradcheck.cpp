#include "autodiff/gradcheck.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>

#include "autodiff/ops.hpp"

namespace autodiff {

using Output = std::function<Var(Tape&)>;

// One number made from all of y. The weights become g, so none is 0 or 1. The first happens to be
// negative, so a rule that drops the sign of g fails even where y is a single number.
static Var weighted_sum(Var y) {
  std::mt19937 draw;  // The same weights on every call.
  const auto size = [&] { return 0.5 + 0.4 * draw() / draw.max(); };
  Tensor weights = zeros(y.shape());
  for (Real& weight : weights.storage()) weight = draw() % 2 == 0 ? -size() : size();
  return sum(y * tape_of(y).constant(weights));
}

static Tensor central_differences(const Output& output, Tensor& x, Real h) {
  const auto L = [&](std::size_t i, Real value) -> double {
    x.flat(i) = value;
    Tape tape;
    return weighted_sum(output(tape)).item();
  };
  Tensor slopes = zeros(x.shape());
  for (std::size_t i = 0; i < x.size(); ++i) {
    const Real original = x.flat(i), above = original + h, below = original - h;
    slopes.flat(i) = (L(i, above) - L(i, below)) / (above - below);
    x.flat(i) = original;
  }
  return slopes;
}

static double largest(const Tensor& x) { return x.size() == 0 ? 0 : xt::amax(xt::abs(x))(); }

double gradient_error(const Output& output, const Parameters& parameters) {
  if (parameters.empty()) throw std::invalid_argument("gradient_error: list a parameter to check");
  // This step balances the formula's error, h², against rounding, epsilon / h.
  constexpr Real epsilon = std::numeric_limits<Real>::epsilon();
  const Real h = std::cbrt(epsilon);
  Tape tape;
  const Var L = weighted_sum(output(tape));
  const Gradients claimed = gradient(L, parameters);
  double worst = 0;
  for (std::size_t p = 0; p < parameters.size(); ++p) {
    const Tensor slopes = central_differences(output, parameters[p]->value, h);
    // The differences have an error of their own, which shows when they are taken with another h.
    const Tensor again = central_differences(output, parameters[p]->value, h / 2);
    const double noise = largest(slopes - again) + epsilon * std::abs(L.item()) / h;
    // A gap is measured in units of the largest slope, so that small slopes hide nothing. But noise
    // must not look like a wrong rule, so the unit is kept large enough to make it look like
    // `fine`.
    const double fine = 100 * h * h;  // 4e-9 in double, and 2e-3 in float.
    double unit = std::max(largest(slopes), noise / fine);
    if (unit == 0 || unit > 1) unit = 1;  // Slopes above 1 are each their own unit, below.
    const Tensor gaps = xt::abs(claimed[p] - slopes) / xt::maximum(xt::abs(slopes), unit);
    if (xt::any(xt::isnan(gaps))) return std::numeric_limits<double>::infinity();
    worst = std::max(worst, largest(gaps));
  }
  return worst;
}

}  // namespace autodiff
