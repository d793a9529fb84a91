// The gradient checker, at every scale. Built in float and in double.
#include "harness/testing.hpp"
#include "nn/losses.hpp"

using namespace testing;

namespace {

constexpr double right_rule = sizeof(Real) == 4 ? 5e-3 : 1e-7;

Var square_with_slope(Real factor, Var x) {
  const auto rule = [=](const Tensor& g) -> Tensor { return factor * g * x.value(); };
  return autodiff::record("square", x.value() * x.value(), {{x, rule}});
}

}  // namespace

TEST_CASE("the gradient checker tells right from wrong where all slopes are small") {
  Parameter many{Rng{1}.uniform({500}, -1, 1)}, few{Rng{2}.uniform({5}, -1, 1)};
  const auto error_of_mean = [&](Real factor) {
    return gradient_error([&](Tape& t) { return mean(square_with_slope(factor, t.read(many))); },
                          {&many});
  };
  CHECK(error_of_mean(2) < right_rule);
  CHECK(error_of_mean(1) > 0.1);

  for (const Real scale : {1e-3, 1e-9, 1e-20}) {
    const auto error = [&](Real factor) {
      return gradient_error([&](Tape& t) { return scale * square_with_slope(factor, t.read(few)); },
                            {&few});
    };
    CAPTURE(scale);
    CHECK(error(2) < right_rule);
    CHECK(error(1.8) > 0.05);
    CHECK(error(0) > 0.5);
  }
}

TEST_CASE("the gradient checker passes right rules whose slopes are zero, or lost in rounding") {
  const std::vector<std::function<Var(Var)>> flat{[](Var x) { return sum(softmax(x)); },
                                                  [](Var x) { return sum(x - mean(x)); },
                                                  [](Var x) { return x / x - 1; },
                                                  [](Var x) { return x * 0; },
                                                  [](Var x) { return tanh(x + 12); },
                                                  [](Var x) { return 1e-6 * x + 1; },
                                                  [](Var x) { return pow(x * 1e-3, 3); },
                                                  [](Var x) { return softmax(broadcast(sum(x), {3})); }};
  for (std::size_t op = 0; op < flat.size(); ++op) {
    for (std::size_t trial = 0; trial < 12; ++trial) {
      Parameter x{Rng{3}.stream("flat", trial).normal({1 + trial % 6})};
      CAPTURE(op, trial);
      CHECK(gradient_error([&](Tape& t) { return flat[op](t.read(x)); }, {&x}) < right_rule);
    }
  }
}
