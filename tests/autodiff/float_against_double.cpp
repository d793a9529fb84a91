// Gradient checks run in double, on tame numbers. This holds the float build to the double one, on
// numbers from very small to very large and on long axes. One program cannot link both, so this
// file is built twice: the double build prints its results, and the float build reads and compares
// them.
#include <cmath>
#include <iostream>
#include <limits>

#include "autodiff/fused.hpp"
#include "nn/losses.hpp"

using namespace autodiff;
using nn::Rng;

namespace {

using Vars = const std::vector<Var>&;

// Sizes from 10^least to 10^most, with every power of ten as likely.
struct Sizes {
  double least, most;
  bool either_sign = false;
};
constexpr Sizes any{-36, 38, true}, positive{-36, 38}, factor{-8, 8}, logit{-6, 1.9, true};

enum class Kind {
  elementwise,  // Each element has a size of its own.
  long_sum,     // A tensor's elements are all alike, which is when a sum drifts most.
  cancelling    // Results are differences, so they are judged against the largest of them.
};

struct Case {
  const char* name;
  Kind kind;
  std::vector<Shape> shapes;
  Sizes inputs, g;
  std::function<Var(Vars)> op;
};

// Both builds must start from the same numbers, so these are floats.
Tensor draw(const Shape& shape, Sizes sizes, Kind kind, Rng& rng) {
  const auto number = [&] {
    const auto size = static_cast<float>(std::pow(10, rng.uniform(sizes.least, sizes.most)));
    return sizes.either_sign && rng.below(2) == 0 ? -size : size;
  };
  Tensor x = full(shape, number());
  if (kind == Kind::long_sum) return x;
  for (Real& element : x.storage()) element = number();
  return x;
}

Tensor alternating(const Shape& shape) {
  Tensor bits = zeros(shape);
  for (std::size_t i = 0; i < bits.size(); i += 2) bits.flat(i) = 1;
  return bits;
}

std::vector<Case> elementwise_cases() {
  const auto unary = [](const char* name, Sizes sizes, const std::function<Var(Var)>& op) {
    return Case{name, Kind::elementwise, {{400}}, sizes, any, [=](Vars v) { return op(v[0]); }};
  };
  const auto binary = [](const char* name, Var (*op)(Var, Var)) {
    const auto of_two = [=](Vars v) { return op(v[0], v[1]); };
    return Case{name, Kind::elementwise, {{400}, {400}}, any, any, of_two};
  };
  return {
      binary("add", autodiff::operator+),
      binary("sub", autodiff::operator-),
      binary("mul", autodiff::operator*),
      binary("div", autodiff::operator/),
      unary("1 / x", any, [](Var x) { return 1 / x; }),
      unary("x / 3", any, [](Var x) { return x / 3; }),
      unary("square", any, autodiff::square),
      unary("sqrt", positive, autodiff::sqrt),
      unary("x to the -2", any, [](Var x) { return pow(x, -2); }),
      unary("x to the 2.5", positive, [](Var x) { return pow(x, 2.5); }),
      unary("abs", any, autodiff::abs),
      unary("exp", logit, autodiff::exp),
      unary("log", positive, autodiff::log),
      unary("relu", any, autodiff::relu),
      unary("sigmoid", any, autodiff::sigmoid),
      unary("sigmoid's tails", {0, 2.3, true}, autodiff::sigmoid),
      unary("tanh", any, autodiff::tanh),
      unary("tanh's tails", {0, 2, true}, autodiff::tanh),
      unary("softplus", any, autodiff::softplus),
      unary("softplus's tails", {0, 2.3, true}, autodiff::softplus),
      unary("log_loss", any, [](Var z) { return nn::log_loss(z, alternating({400})); }),
      unary("log_loss's tails", logit, [](Var z) { return nn::log_loss(z, alternating({400})); }),
      unary("squared_error", {-18, 19.9, true},
            [](Var x) { return nn::squared_error(x, zeros({400})); })};
}

std::vector<Case> long_cases() {
  constexpr std::size_t n = 200'000;
  const auto of = [](const char* name, std::vector<Shape> shapes, Sizes sizes,
                     std::function<Var(Vars)> op) {
    return Case{name, Kind::long_sum, std::move(shapes), sizes, factor, std::move(op)};
  };
  const auto product = [](Vars v) { return matmul(v[0], v[1]); };
  const auto convolution = [](Vars v) { return conv2d(v[0], v[1], v[2]); };
  const auto weighted_log_loss = [](Vars v) {
    return nn::log_loss(v[0], zeros({n}), v[1].value());
  };
  return {of("sum", {{n}}, positive, [](Vars v) { return sum(v[0]); }),
          of("sum down", {{n, 3}}, positive, [](Vars v) { return sum(v[0], 0); }),
          of("mean", {{n}}, positive, [](Vars v) { return mean(v[0]); }),
          of("mean down", {{n, 3}}, positive, [](Vars v) { return mean(v[0], 0); }),
          of("mean across", {{2, n}}, {35, 38}, [](Vars v) { return mean(v[0], 1); }),
          of("broadcast", {{n / 4, 2, 2}, {2, 1}}, factor, [](Vars v) { return v[0] * v[1]; }),
          of("gather", {{2}}, factor, [](Vars v) { return gather(v[0], Indices(n, 1), {n}); }),
          of("scatter", {{n}}, factor, [](Vars v) { return scatter(v[0], Indices(n, 1), {2}); }),
          of("row by column", {{1, n}, {n, 1}}, factor, product),
          of("many rows by a column", {{n, 3}, {3, 1}}, factor, product),
          of("a deep product", {{8, 30'000}, {30'000, 8}}, factor, product),
          of("a wide product", {{2, 2}, {2, n}}, factor, product),
          of("affine", {{30'000, 8}, {8, 8}, {8}}, factor,
             [](Vars v) { return affine(v[0], v[1], v[2]); }),
          of("two_layers", {{30'000, 8}, {8, 8}, {8}, {8, 8}, {8}}, {-4, 4},
             [](Vars v) { return two_layers(v[0], v[1], v[2], v[3], v[4]); }),
          of("a large image", {{1, 1, 450, 450}, {1, 1, 2, 2}, {1}}, factor, convolution),
          of("many images", {{50'000, 1, 2, 2}, {1, 1, 2, 2}, {1}}, factor, convolution),
          of("many channels", {{1, 30'000, 2, 2}, {1, 30'000, 2, 2}, {1}}, factor, convolution),
          of("many filters", {{1, 1, 2, 2}, {50'000, 1, 2, 2}, {50'000}}, factor, convolution),
          of("squared_error of many", {{n, 1}}, {-17, 19},
             [](Vars v) {
               return nn::squared_error(v[0], zeros({n, 1}));
             }),
          of("log_loss of many", {{n}, {n}}, positive, weighted_log_loss),
          of("cross_entropy of many", {{n / 4, 3}}, positive,
             [](Vars v) { return nn::cross_entropy(v[0], Indices(n / 4, 1)); }),
          of("cross_entropy of many classes", {{2, n / 2}}, positive, [](Vars v) {
            return nn::cross_entropy(v[0], {0, 1});
          })};
}

std::vector<Case> cancelling_cases() {
  const auto of = [](const char* name, Sizes sizes, const std::function<Var(Var)>& op) {
    return Case{name,  Kind::cancelling, {{50, 8}},
                sizes, {0, 1, true},     [=](Vars v) {
                  return op(v[0]); }};
  };
  const auto by_hand = [](Var x) { return exp(x) / reshape(sum(exp(x), 1), {50, 1}); };
  return {of("softmax", {-3, 2, true}, autodiff::softmax),
          of("softmax by hand", {1.65, 1.7}, by_hand),
          of("log_softmax", {-30, 30, true}, autodiff::log_softmax),
          of("cross_entropy", {-30, 30, true},
             [](Var z) { return nn::cross_entropy(z, Indices(50, 3)); })};
}

// The op's value, and then its gradient for each input.
std::vector<Tensor> results(const Case& c, Rng rng) {
  std::vector<Parameter> inputs;
  inputs.reserve(c.shapes.size());
  Parameters all;
  Tape tape;
  std::vector<Var> vars;
  for (const Shape& shape : c.shapes) {
    all.push_back(&inputs.emplace_back(Parameter{draw(shape, c.inputs, c.kind, rng)}));
    vars.push_back(tape.read(inputs.back()));
  }
  const Var y = c.op(vars);
  const Var g = tape.constant(draw(y.shape(), c.g, c.kind, rng));
  std::vector<Tensor> found = gradient(sum(y * g), all);
  found.insert(found.begin(), y.value());
  return found;
}

// Compares with the next numbers on standard input, wherever those fit in a float.
bool agrees(const Tensor& found, Kind kind) {
  std::vector<double> expected(found.size());
  std::cin.read(reinterpret_cast<char*>(expected.data()), expected.size() * sizeof(double));
  if (!std::cin) throw std::runtime_error("pipe the double build into this one");
  double largest = 0;
  for (const double number : expected) largest = std::max(largest, std::abs(number));
  const double tolerance = kind == Kind::long_sum ? 1e-4 : 1e-5;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    if (std::abs(expected[i]) > std::numeric_limits<float>::max() / 2) continue;
    const double size = kind == Kind::cancelling ? largest : std::abs(expected[i]);
    const double allowed = tolerance * size + std::numeric_limits<float>::min();
    if (std::abs(found.data()[i] - expected[i]) <= allowed) continue;
    std::cerr << found.data()[i] << " in float, but " << expected[i] << " in double: ";
    return false;
  }
  return true;
}

}  // namespace

int main() {
  int failures = 0;
  for (const auto& cases : {elementwise_cases(), long_cases(), cancelling_cases()}) {
    for (const Case& c : cases) {
      for (int trial = 0; trial < 3; ++trial) {
        const std::vector<Tensor> found = results(c, Rng{0}.stream(c.name, trial));
        for (std::size_t i = 0; i < found.size(); ++i) {
          if (std::is_same_v<Real, double>) {
            std::cout.write(reinterpret_cast<const char*>(found[i].data()),
                            found[i].size() * sizeof(Real));
          } else if (!agrees(found[i], c.kind)) {
            std::cerr << c.name << (i == 0 ? ", its value\n" : ", a gradient\n");
            ++failures;
          }
        }
      }
    }
  }
  return failures == 0 ? 0 : 1;
}
