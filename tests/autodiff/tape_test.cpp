#include "autodiff/print.hpp"
#include "harness/testing.hpp"
#include "nn/losses.hpp"

using namespace testing;

TEST_CASE("a value used twice gets a share from each use") {
  Parameter a{full({}, 1)};
  Tape tape;
  const Var b = tape.read(a) + tape.read(a);
  CHECK(gradient(b + b, {&a})[0]() == 4);
}

TEST_CASE("shares meet again after a diamond") {
  Parameter a{full({}, 2)}, b{full({}, 3)};
  Tape tape;
  const Var c = tape.read(a) + tape.read(b);
  const Var d = tape.read(a) * tape.read(b);
  const Var y = c + d + c * d;
  const auto g = gradient(y, {&a, &b});
  CHECK(y.item() == 41);
  CHECK(g[0]() == 25);
  CHECK(g[1]() == 19);
}

TEST_CASE("asking twice gives the same gradient") {
  Parameter x{full({}, 5)};
  Tape tape;
  const Var y = 3 * (2 * tape.read(x));
  CHECK(gradient(y, {&x})[0]() == 6);
  CHECK(gradient(y, {&x})[0]() == 6);
}

TEST_CASE("a million additions overflow no stack") {
  Parameter x{full({}, 0)};
  Tape tape;
  const Var one = tape.constant(full({}, 1));
  Var y = tape.read(x);
  for (int i = 0; i < 1'000'000; ++i) y = y + one;
  CHECK(y.item() == 1e6);
  CHECK(gradient(y, {&x})[0]() == 1);
}

TEST_CASE("a broadcast bias gets the sum of its copies") {
  Parameter b{zeros({4})};
  Tape tape;
  CHECK(gap(gradient(sum(tape.constant(zeros({3, 4})) + tape.read(b)), {&b})[0], full({4}, 3)) ==
        0);
}

TEST_CASE("a rule that leads to no wanted parameter never runs") {
  Parameter a{full({}, 1)}, b{full({}, 1)};
  int calls = 0;
  Tape tape;
  const auto counted = [&](const Tensor& g) { return ++calls, g; };
  const Var y = tape.read(a) * autodiff::record("spy", b.value, {{tape.read(b), counted}});
  gradient(y, {&a});
  CHECK(calls == 0);
  gradient(y, {&b});
  CHECK(calls == 1);
}

TEST_CASE("a parameter that was read but not used has gradient zero") {
  Parameter a{full({}, 1)}, idle{full({2}, 1)};
  Tape tape;
  tape.read(idle);
  CHECK(gap(gradient(square(tape.read(a)), {&idle})[0], zeros({2})) == 0);
}

TEST_CASE("misuse of a tape is an error that says what happened") {
  Parameter a{zeros({2, 3})}, stranger{zeros({}), "stranger"};
  Tape tape, other;
  const Var x = tape.read(a);
  CHECK(refuses([&] { x + other.read(a); }, {"add", "two tapes"}));
  CHECK(refuses([&] { gradient(sum(x), {&stranger}); }, {"never read", "stranger"}));
  CHECK(refuses([&] { gradient(x, {&a}); }, {"(2,3)", "sum or mean"}));
  CHECK(refuses([&] { matmul(x, x); }, {"matmul", "(2,3) and (2,3)"}));
  CHECK(refuses([&] { x* transpose(x); }, {"mul", "(2,3) and (3,2)"}));
  CHECK(refuses([&] { sum(x, 2); }, {"sum", "no such axis", "has rank 2"}));
  CHECK(refuses([&] { reshape(x, {4}); }, {"reshape", "(4)"}));
  CHECK(refuses([&] { gather(x, {6}, {1}); }, {"past the end"}));
  CHECK(refuses([&] { max_pool2d(x, 2); }, {"max_pool2d", "rank 4"}));
  CHECK(refuses([&] { conv2d(x, x, x); }, {"conv2d", "rank 4"}));
  const auto misshapen = [](const Tensor& g) { return g; };
  CHECK(refuses(
      [&] {
        gradient(autodiff::record("mine", zeros({}), {{x, misshapen}}), {&a});
      },
      {"mine", "() and (2,3)"}));
}

TEST_CASE("the gradient checker fails a wrong rule, even in one element") {
  Parameter x{tensor({3}, {0.5, -1, 2})};
  const auto error_with = [&](Real slip) {
    return gradient_error(
        [&](Tape& tape) {
          const auto rule = [slip](const Tensor& g) {
            Tensor share = Real{3} * g;
            share(2) += slip;
            return share;
          };
          return autodiff::record("triple", Real{3} * x.value, {{tape.read(x), rule}});
        },
        {&x});
  };
  CHECK(error_with(0) < 1e-7);
  CHECK(error_with(1e-5) > 1e-7);
  CHECK(error_with(NAN) > 1e-7);
  CHECK(gap(x.value, tensor({3}, {0.5, -1, 2})) == 0);
}

TEST_CASE("the gradient checker fails a rule that mistreats g, whatever the output's shape") {
  const std::vector<autodiff::Rule> wrong{[](const Tensor& g) { return full(g.shape(), 1); },
                                          [](const Tensor& g) -> Tensor { return xt::abs(g); },
                                          [](const Tensor& g) -> Tensor { return g * g; }};
  for (const Shape& shape : {Shape{}, Shape{1}, Shape{2, 2}}) {
    Parameter x{Rng{0}.normal(shape)};
    const auto copy = [&](Tape& tape, const autodiff::Rule& rule) {
      return autodiff::record("copy", x.value, {{tape.read(x), rule}});
    };
    CHECK(gradient_error([&](Tape& t) { return copy(t, [](const Tensor& g) { return g; }); },
                         {&x}) < 1e-7);
    for (const autodiff::Rule& rule : wrong) {
      CHECK(gradient_error([&](Tape& t) { return copy(t, rule); }, {&x}) > 0.1);
      CHECK(gradient_error([&](Tape& t) { return sum(copy(t, rule)); }, {&x}) > 0.1);
    }
  }
  Parameter m{Rng{0}.normal({3, 3})};
  const auto not_turned_back = [&](Tape& t) {
    return autodiff::record("transpose", xt::transpose(m.value),
                            {{t.read(m), [](const Tensor& g) { return g; }}});
  };
  CHECK(gradient_error(not_turned_back, {&m}) > 0.1);
}

TEST_CASE("a tape prints as text and as a graph") {
  const Parameter a{full({}, 2), "a \"quoted\""};
  Tape tape;
  const Var x = tape.read(a);
  broadcast(x * x, {3});
  CHECK(to_text(tape) == "v0 = a \"quoted\" = 2\nv1 = mul(v0, v0) = 4\nv2 = broadcast(v1) = (3)\n");
  CHECK(to_dot(tape).find("v0 [label=\"a \\\"quoted\\\" = 2\"]") != std::string::npos);
  CHECK(to_dot(tape).find("v1 -> v2;") != std::string::npos);
}

TEST_CASE("gradient_at gives the gradient at inputs and at values on the way") {
  Tape tape;
  const Var x = tape.constant(full({}, 3));
  const Var unused = tape.constant(full({2}, 1));
  const Var h = square(x);
  const Var loss = h * x + h;  // x³ + x²
  const Var later = 2 * loss;
  const auto g = gradient_at(loss, {h, x, loss, unused, later, h});
  CHECK(g[0]() == 4);
  CHECK(g[1]() == 33);
  CHECK(g[2]() == 1);
  CHECK(gap(g[3], full({2}, 0)) == 0);
  CHECK(g[4]() == 0);
  CHECK(g[5]() == 4);
  Tape other;
  CHECK(refuses([&] { gradient_at(loss, {other.constant(full({}, 1))}); }, {"two tapes"}));
}

TEST_CASE("a value that is listed twice gets its gradient twice") {
  Tape tape;
  const Var x = tape.constant(Tensor{1, 2}), unused = tape.constant(autodiff::full({1}, 5));
  const auto g = gradient_at(sum(square(x)), {x, unused, x, unused});
  for (const std::size_t i : {0, 2}) {
    CHECK(gap(g[i], Tensor{2, 4}) == 0);
    CHECK(gap(g[i + 1], autodiff::zeros({1})) == 0);
  }
}

TEST_CASE("stop_gradient keeps the value, and passes nothing back", "[stop-gradient]") {
  Parameter p{full({}, 3)};
  Tape tape;
  const Var x = tape.read(p);
  const Var y = x * stop_gradient(square(x));
  CHECK(y.item() == 27);
  CHECK(gradient(y, {&p})[0]() == 9);
  CHECK(gradient(stop_gradient(y), {&p})[0]() == 0);
}
