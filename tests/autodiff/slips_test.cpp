// What a beginner does by mistake. Each gives the right answer, or says what to do.
#include <optional>

#include "autodiff/kernels.hpp"
#include "harness/testing.hpp"
#include "nn/losses.hpp"
#include "nn/optim.hpp"

using namespace testing;

TEST_CASE("a Var is refused once its tape has gone, even if another has its address") {
  Rng rng{0};
  nn::Linear layer(2, 2, rng);
  std::optional<Tape> tape(std::in_place);
  const Var old = tape->constant(zeros({1, 2}));
  tape.reset();
  for (int round = 0; round < 2; ++round) {
    for (const std::string cause : {"tape is gone", "empty"}) {
      const Var x = cause == "empty" ? Var{} : old;
      CHECK(refuses([&] { x.tape->constant(zeros({})); }, {cause}));
      CHECK(refuses([&] { (*x.tape).nodes(); }, {cause}));
      CHECK(refuses([&] { x.value(); }, {cause}));
      CHECK(refuses([&] { 1 / x; }, {cause}));
      CHECK(refuses([&] { x + 1; }, {cause}));
      CHECK(refuses([&] { layer(x); }, {cause}));
      CHECK(refuses([&] { nn::dropout(x, 0.5, rng); }, {cause}));
      CHECK(refuses([&] { gradient(x, {}); }, {cause}));
      if (tape) CHECK(refuses([&] { tape->constant(zeros({1, 2})) + x; }, {cause}));
    }
    tape.emplace().constant(zeros({1, 2}));
  }
}

TEST_CASE("two parameters at one address stay two") {
  Tape tape;
  std::optional<Parameter> slot;
  const auto input = [&](Real value) {
    return tape.read(slot.emplace(Parameter{full({}, value)}));
  };
  const Var first = input(1), second = input(100), third = input(100);
  CHECK((first + second).item() == 101);
  CHECK(gradient(first + second + 3 * third, {&*slot})[0]() == 3);

  Var x = tape.constant(full({1, 1}, 1));
  for (const Real w : {2.0, 3.0}) x = nn::Linear(full({1, 1}, w), zeros({1}))(x);
  CHECK(x.item() == 6);
}

TEST_CASE("a tape outside the training loop is refused at the second step") {
  for (const bool read_outside_too : {false, true}) {
    Parameter w{full({}, 3), "w"};
    optim::Sgd sgd(0.1);
    Tape tape;
    const Var outside = tape.read(w);
    const auto step = [&] {
      sgd.descend({&w}, gradient(square(read_outside_too ? outside : tape.read(w)), {&w}));
    };
    step();
    CHECK(refuses(step, {"'w' has changed", "new Tape", "inside the loop"}));
  }
}

TEST_CASE("a loss is refused once one of its parameters has changed, whatever changed it") {
  const std::vector<std::function<void(Parameter&)>> changes{
      [](Parameter& w) {
        optim::Sgd(0.1).descend({&w}, {full({2, 3}, 1)});
      },
      [](Parameter& w) { w.value(1, 2) = std::nextafter(w.value(1, 2), Real{0}); },
      [](Parameter& w) {
        w.value = full({3, 2}, 3);
      }};
  for (const auto& change : changes) {
    Parameter w{full({2, 3}, 3), "w"}, other{full({}, 1)};
    Tape tape;
    const Var loss = sum(square(tape.read(w))) * tape.read(other);
    change(w);
    CHECK(refuses([&] { gradient(loss, {&other, &w}); }, {"'w' has changed", "the loss"}));
  }
}

TEST_CASE("no op swallows a NaN, wherever it is") {
  const std::vector<std::function<Var(Var)>> ops{
      autodiff::square,
      autodiff::sqrt,
      autodiff::abs,
      autodiff::exp,
      autodiff::log,
      autodiff::relu,
      autodiff::sigmoid,
      autodiff::tanh,
      autodiff::softplus,
      autodiff::softmax,
      autodiff::log_softmax,
      [](Var x) { return mean(x, 2); },
      [](Var x) { return max_pool2d(x, 2); },
      [](Var x) { return max_pool2d(x, 3); },
      [](Var x) { return max_pool2d(x, 4); },
      [](Var x) { return nn::log_loss(x, zeros(x.shape())); },
      [](Var x) { return nn::squared_error(x, zeros(x.shape())); },
      [](Var x) { return nn::cross_entropy(nn::flatten(x), {0}); }};
  Rng rng{0};
  for (int trial = 0; trial < 20; ++trial) {
    Tensor x = rng.uniform({1, 1, 12, 24}, 1, 2);
    x.flat(rng.below(x.size())) = NAN;
    for (std::size_t op = 0; op < ops.size(); ++op) {
      Tape tape;
      CAPTURE(trial, op);
      CHECK(std::isnan(sum(ops[op](tape.constant(x))).item()));
    }
    const Tensor row = autodiff::reshaped(x, {1, x.size()});
    CHECK(std::isnan(autodiff::row_maxima(row).flat(0)));
    CHECK(refuses([&] { nn::argmax(row); }, {"argmax", "NaN"}));
  }
}

TEST_CASE("a mean of nothing is refused") {
  Tape tape;
  const Tensor none = zeros({0, 2});
  const Var x = tape.constant(none);
  CHECK(sum(x).item() == 0);
  CHECK(mean(x, 1).shape() == Shape{0});
  CHECK(refuses([&] { mean(x); }, {"nothing to average"}));
  CHECK(refuses([&] { mean(x, 0); }, {"nothing to average"}));
  CHECK(refuses([&] { nn::squared_error(x, none); }, {"batch is empty"}));
  CHECK(refuses([&] { nn::log_loss(x, none); }, {"batch is empty"}));
  CHECK(refuses([&] { nn::cross_entropy(x, {}); }, {"batch is empty"}));
  CHECK(refuses([&] { nn::argmax(zeros({2, 0})); }, {"no columns"}));
}

TEST_CASE("a target or a weight outside its range is refused") {
  Tape tape;
  const Var z = tape.constant(column({-8, 8}));
  for (const double target : {-1.0, 2.0, std::nan("")}) {
    CHECK(refuses([&] { nn::log_loss(z, column({1, target})); }, {"from 0 to 1"}));
  }
  for (const double weight : {-1.0, HUGE_VAL, std::nan("")}) {
    CHECK(refuses([&] { nn::log_loss(z, column({0, 1}), column({2, weight})); }, {"weight"}));
  }
  CHECK(nn::log_loss(z, column({1, 0}), column({0, 0})).item() == 0);
  CHECK(refuses([&] { nn::cross_entropy(z, {0, 0}); }, {"one column", "log_loss"}));
  CHECK(refuses([&] { nn::cross_entropy(transpose(z), {2}); }, {"no class 2", "from 0"}));
}

TEST_CASE("a parameter that is not a number can still be read twice") {
  const Parameter diverged{full({2}, NAN)};
  Tape tape;
  CHECK(tape.read(diverged).index == tape.read(diverged).index);
}

TEST_CASE("a parameter listed twice is refused before anything moves") {
  Rng rng{0};
  nn::Mlp mlp = nn::mlp({2, 3, 1}, rng);
  const Tensor before = mlp.layers[0].weight.value;
  const Parameters twice = nn::join({mlp.parameters(), {&mlp.layers[1].bias}});
  Tape tape;
  const auto g = gradient(sum(mlp(tape.constant(full({1, 2}, 1)))), twice);
  CHECK(refuses([&] { optim::Sgd(1).descend(twice, g); },
                {"'bias' of Linear(3,1), layer 2", "twice"}));
  CHECK(refuses([&] { optim::Adam().ascend(twice, g); }, {"twice"}));
  CHECK(gap(mlp.layers[0].weight.value, before) == 0);
}

TEST_CASE("a Network keeps a temporary, and refers to a model that has a name") {
  const auto scaling = [](Real c) -> nn::Network {
    return [by = std::make_unique<Real>(c)](Var x) { return *by * x; };
  };
  nn::Network first = scaling(2);
  const nn::Network copy = first;
  first = scaling(5);
  CHECK(nn::evaluate(copy, column({1}))(0, 0) == 2);
  CHECK(nn::evaluate(first, column({1}))(0, 0) == 5);

  nn::Linear layer(full({1, 1}, 2), zeros({1}));
  const nn::Network named = layer;
  Tape tape;
  CHECK(gradient(named(tape.constant(column({3}))), layer.parameters())[0](0, 0) == 3);
}

TEST_CASE("errors name the rank, and a parameter's layer") {
  Rng rng{0};
  nn::Mlp mlp = nn::mlp({3, 3, 3}, rng);
  Tape tape;
  const Var v = tape.constant(zeros({3})), m = tape.constant(zeros({3, 3}));
  CHECK(refuses([&] { gradient(sum(mlp.layers[0](m)), mlp.parameters()); },
                {"never read 'weight' of Linear(3,3), layer 2"}));
  for (const std::function<void()>& slip : std::vector<std::function<void()>>{
           [&] { matmul(m, v); }, [&] { mlp(v); }, [&] { transpose(v); },
           [&] { swap_axes(v, 0, 1); }, [&] { softmax_along(v, 1); }, [&] { softmax_along(v, -1); },
           [&] { mean(v, 1); }, [&] { nn::argmax(v.value()); }, [&] { nn::cross_entropy(v, {0}); },
           [&] { max_pool2d(v, 1); }}) {
    CHECK(refuses(slip, {"(3) has rank 1"}));
  }
  CHECK(refuses([&] { softmax(sum(v)); }, {"() has rank 0"}));
}
