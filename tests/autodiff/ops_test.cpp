#include <map>

#include "autodiff/fused.hpp"
#include "harness/testing.hpp"
#include "nn/losses.hpp"

using namespace testing;

namespace {

using Vars = const std::vector<Var>&;

// The op's output, weighted so that a mistake in any one element shows.
Var weighted(Var y, const Tensor& upstream) { return sum(y * tape_of(y).constant(upstream)); }

std::vector<Var> read_all(Tape& tape, const std::vector<Parameter>& inputs) {
  std::vector<Var> vars;
  vars.reserve(inputs.size());
  for (const Parameter& input : inputs) vars.push_back(tape.read(input));
  return vars;
}

Parameters addresses(std::vector<Parameter>& inputs) {
  Parameters all;
  for (Parameter& input : inputs) all.push_back(&input);
  return all;
}

Var named_op(const std::string& op, const nlohmann::json& a, Vars v) {
  const std::map<std::string, std::function<Var()>> ops{
      {"add", [&] { return v[0] + v[1]; }},
      {"sub", [&] { return v[0] - v[1]; }},
      {"mul", [&] { return v[0] * v[1]; }},
      {"div", [&] { return v[0] / v[1]; }},
      {"matmul", [&] { return matmul(v[0], v[1]); }},
      {"relu", [&] { return relu(v[0]); }},
      {"abs", [&] { return abs(v[0]); }},
      {"sigmoid", [&] { return sigmoid(v[0]); }},
      {"tanh", [&] { return tanh(v[0]); }},
      {"exp", [&] { return exp(v[0]); }},
      {"log", [&] { return log(v[0]); }},
      {"sum", [&] { return a.empty() ? sum(v[0]) : sum(v[0], a["axis"]); }},
      {"mean", [&] { return a.empty() ? mean(v[0]) : mean(v[0], a["axis"]); }},
      {"log_softmax", [&] { return log_softmax(v[0]); }},
      {"nll", [&] { return nn::negative_log_likelihood(v[0], a["labels"]); }},
      {"log_loss", [&] { return nn::log_loss(v[0], tensor(v[0].shape(), a["targets"])); }},
      {"conv2d",
       [&] {
         return conv2d(v[0], v[1], v[2], {a["padding"], a["dilation"]});
       }},
      {"max_pool2d", [&] { return max_pool2d(v[0], a["size"]); }}};
  return ops.at(op)();
}

}  // namespace

TEST_CASE("every op agrees with central differences in every element") {
  struct Case {
    const char* name;
    std::vector<Shape> shapes;
    std::function<Var(Vars)> op;
  };
  const Tensor targets = column({1, 0, 0.3});
  const std::vector<Case> cases{
      // [op-table]
      {"add", {{3, 4}, {4}}, [](Vars v) { return v[0] + v[1]; }},
      {"sub", {{3, 1}, {1, 4}}, [](Vars v) { return v[0] - v[1]; }},
      {"mul", {{2, 1, 3}, {4, 1}}, [](Vars v) { return v[0] * v[1]; }},
      // [/op-table]
      {"div", {{}, {2, 3}}, [](Vars v) { return v[0] / (square(v[1]) + 1); }},
      {"scale, shift, negate", {{3}}, [](Vars v) { return -(2.5 * v[0] + 1); }},
      {"numbers on either side",
       {{3}},
       [](Vars v) { return (1 - v[0] * 2) / 3 + 2 / (1 + exp(v[0] - 1)); }},
      {"sqrt", {{5}}, [](Vars v) { return sqrt(exp(v[0])); }},
      {"pow", {{5}}, [](Vars v) { return pow(v[0], 3) + pow(exp(v[0]), -1.5); }},
      {"softplus", {{9}}, [](Vars v) { return softplus(v[0]); }},
      {"batched matmul", {{2, 1, 3, 4}, {3, 4, 2}}, [](Vars v) { return matmul(v[0], v[1]); }},
      {"affine of a batch",
       {{2, 3, 4}, {4, 2}, {2}},
       [](Vars v) { return affine(v[0], v[1], v[2]); }},
      {"softmax_along", {{2, 3, 4}}, [](Vars v) { return softmax_along(v[0], 1); }},
      {"log_softmax_along", {{2, 3, 4}}, [](Vars v) { return log_softmax_along(v[0], 0); }},
      {"swap_axes", {{3, 2, 3}}, [](Vars v) { return swap_axes(v[0], 0, 2); }},
      {"square", {{5}}, [](Vars v) { return square(v[0]); }},
      {"abs", {{5}}, [](Vars v) { return abs(v[0]); }},
      {"exp", {{5}}, [](Vars v) { return exp(v[0]); }},
      {"log", {{5}}, [](Vars v) { return log(square(v[0]) + 0.5); }},
      {"relu", {{9}}, [](Vars v) { return relu(v[0]); }},
      {"sigmoid", {{5}}, [](Vars v) { return sigmoid(v[0]); }},
      {"tanh", {{5}}, [](Vars v) { return tanh(v[0]); }},
      {"matmul", {{3, 4}, {4, 5}}, [](Vars v) { return matmul(v[0], v[1]); }},
      {"matmul by a column", {{3, 4}, {4, 1}}, [](Vars v) { return matmul(v[0], v[1]); }},
      {"affine", {{65, 9}, {9, 11}, {11}}, [](Vars v) { return affine(v[0], v[1], v[2]); }},
      {"two_layers",
       {{9, 3}, {3, 10}, {10}, {10, 8}, {8}},
       [](Vars v) { return two_layers(v[0], v[1], v[2], v[3], v[4]); }},
      {"softmax", {{3, 4}}, [](Vars v) { return softmax(v[0]); }},
      {"log_softmax", {{3, 4}}, [](Vars v) { return log_softmax(v[0]); }},
      {"broadcast",
       {{3, 1}},
       [](Vars v) {
         return broadcast(v[0], {2, 3, 4});
       }},
      {"sum", {{2, 3}}, [](Vars v) { return sum(v[0]); }},
      {"sum over an axis", {{2, 3, 4}}, [](Vars v) { return sum(v[0], 1); }},
      {"mean", {{2, 3}}, [](Vars v) { return mean(v[0]); }},
      {"mean over an axis", {{2, 3, 4}}, [](Vars v) { return mean(v[0], 2); }},
      {"gather",
       {{2, 3}},
       [](Vars v) {
         return gather(v[0], {5, 0, 0, 2}, {2, 2});
       }},
      {"scatter",
       {{4}},
       [](Vars v) {
         return scatter(v[0], {5, 0, 0, 2}, {2, 3});
       }},
      {"reshape",
       {{2, 3}},
       [](Vars v) {
         return reshape(v[0], {3, 2});
       }},
      {"transpose", {{2, 3}}, [](Vars v) { return transpose(v[0]); }},
      {"concat_rows", {{2, 3}, {1, 3}}, [](Vars v) { return concat_rows(v); }},
      {"conv2d",
       {{2, 3, 6, 7}, {5, 3, 3, 2}, {5}},
       [](Vars v) { return conv2d(v[0], v[1], v[2]); }},
      {"conv2d, padded and dilated",
       {{1, 2, 6, 5}, {4, 2, 3, 3}, {4}},
       [](Vars v) {
         return conv2d(v[0], v[1], v[2], {2, 2});
       }},
      {"max_pool2d", {{2, 2, 5, 7}}, [](Vars v) { return max_pool2d(v[0], 2); }},
      {"squared_error", {{3, 1}}, [&](Vars v) { return nn::squared_error(v[0], targets); }},
      {"log_loss",
       {{3, 1}},
       [&](Vars v) {
         return nn::log_loss(v[0], targets, column({1, 0, 2}));
       }},
      {"cross_entropy",
       {{3, 4}},
       [](Vars v) {
         return nn::cross_entropy(v[0], {3, 0, 3});
       }},
      {"dropout",
       {{4, 5}},
       [](Vars v) {
         Rng rng{1};
         return nn::dropout(v[0], 0.5, rng);
       }},
      {"channel_dropout", {{2, 4, 2, 2}}, [](Vars v) {
         Rng rng{1};
         return nn::channel_dropout(v[0], 0.5, rng);
       }}};

  for (const Case& c : cases) {
    INFO(c.name);
    Rng rng = Rng{0}.stream(c.name);
    std::vector<Parameter> inputs;
    inputs.reserve(c.shapes.size());
    for (const Shape& shape : c.shapes) inputs.push_back({rng.normal(shape)});
    CHECK(gradient_error([&](Tape& tape) { return c.op(read_all(tape, inputs)); },
                         addresses(inputs)) < 1e-7);
  }
}

TEST_CASE("every op gives PyTorch's values and gradients") {
  std::size_t compared = 0;
  for (const auto& c : reference("ops.json")) {
    if (c["attributes"].value("stride", 1) != 1) continue;  // No model here has a stride.
    INFO(c["name"].get<std::string>());
    std::vector<Parameter> inputs;
    for (const auto& input : c["inputs"]) inputs.push_back({from_json(input)});
    Tape tape;
    const Var y = named_op(c["op"], c["attributes"], read_all(tape, inputs));
    CHECK(gap(y.value(), from_json(c["output"]), 1e-4) < 1e-10);
    const auto g = gradient(weighted(y, from_json(c["upstream"])), addresses(inputs));
    for (std::size_t i = 0; i < g.size(); ++i) {
      CHECK(gap(g[i], from_json(c["gradients"][i]), 1e-4) < 1e-10);
    }
    ++compared;
  }
  CHECK(compared == 55);
}

TEST_CASE("arithmetic with plain numbers has the values of arithmetic") {
  Tape tape;
  const Var x = tape.constant(full({}, 4));
  Var y = x;
  y += x, y -= 2, y *= x, y /= 8;
  const std::vector<std::pair<Var, double>> cases{{x * 2, 8},
                                                  {x / 2, 2},
                                                  {x - 1, 3},
                                                  {1 - x, -3},
                                                  {1 + x, 5},
                                                  {1 / x, 0.25},
                                                  {y, 3},
                                                  {x, 4},
                                                  {sqrt(x), 2},
                                                  {pow(-x, 3), -64},
                                                  {softplus(x), std::log(1 + std::exp(4))},
                                                  {softplus(1000 * x), 4000},
                                                  {softplus(-1000 * x), 0}};
  for (const auto& [found, expected] : cases) CHECK(gap(found.item(), expected) < 1e-15);
}

TEST_CASE("softplus and pow have the right slope at 0, and far from it") {
  Parameter x{tensor({3}, {-1000, 0, 1000})};
  Tape tape;
  CHECK(gap(gradient(sum(softplus(tape.read(x))), {&x})[0], tensor({3}, {0, 0.5, 1})) == 0);
  CHECK(gap(gradient(sum(pow(tape.read(x), 0) + pow(tape.read(x), 1)), {&x})[0], full({3}, 1)) ==
        0);
}

TEST_CASE("batched products and softmax along an axis follow their definitions") {
  Rng rng{4};
  for (int trial = 0; trial < 20; ++trial) {
    const std::size_t n = 1 + rng.below(3), rows = 1 + rng.below(4), inner = 1 + rng.below(4),
                      columns = 1 + rng.below(4);
    const Tensor a = rng.normal({n, rows, inner}), b = rng.normal({n, inner, columns});
    Tensor z = zeros({n, rows, columns}), totals = zeros({n, 1, inner});
    for (std::size_t m = 0; m < n; ++m)
      for (std::size_t i = 0; i < rows; ++i)
        for (std::size_t k = 0; k < inner; ++k) {
          totals(m, 0, k) += std::exp(a(m, i, k));
          for (std::size_t j = 0; j < columns; ++j) z(m, i, j) += a(m, i, k) * b(m, k, j);
        }
    Tape tape;
    const Var x = tape.constant(a);
    CHECK(gap(matmul(x, tape.constant(b)).value(), z) < 1e-14);
    CHECK(gap(softmax_along(x, 1).value(), xt::exp(a) / totals) < 1e-14);
    CHECK(gap(exp(log_softmax(swap_axes(x, 1, 2))).value(),
              swap_axes(softmax_along(x, 1), 2, 1).value()) < 1e-14);
  }
}

TEST_CASE("a tie in a pooling window goes to the first") {
  Parameter x{tensor({1, 1, 2, 2}, {1, 2, 2, 2})};
  Tape tape;
  CHECK(gap(gradient(max_pool2d(tape.read(x), 2), {&x})[0], tensor({1, 1, 2, 2}, {0, 1, 0, 0})) ==
        0);
}

// xtensor itself gets this wrong when the maximum is left lazy.
TEST_CASE("softmax subtracts each row's own maximum") {
  Tape tape;
  const Tensor y = log_softmax(tape.constant(tensor({2, 3}, {1, 2, 3, 4, 5, 900}))).value();
  CHECK(gap(y, tensor({2, 3}, {-2.40760596444438, -1.40760596444438, -0.40760596444438, -896, -895,
                               0})) < 1e-13);
}

TEST_CASE("ReLU lets NaN through, so that a diverged run is seen") {
  Tape tape;
  CHECK(std::isnan(relu(tape.constant(full({}, NAN))).item()));
}
