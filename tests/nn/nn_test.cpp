#include "harness/testing.hpp"
#include "nn/losses.hpp"
#include "nn/optim.hpp"

using namespace testing;

namespace {

template <class Optimizer>
void follow_reference(Optimizer optimizer, const nlohmann::json& c) {
  Optimizer mirror = optimizer;
  Parameter down{tensor({4}, c["start"])}, up = down;
  for (std::size_t step = 0; step < c["gradients"].size(); ++step) {
    const Tensor g = tensor({4}, c["gradients"][step]);
    optimizer.descend({&down}, {g});
    mirror.ascend({&up}, {Tensor(-g)});
    CHECK(gap(down.value, tensor({4}, c["after"][step]), 1e-4) < 1e-10);
    CHECK(gap(up.value, down.value) == 0);
  }
}

// The mean of f over many draws.
double expectation(const std::function<double()>& f) {
  double total = 0;
  for (int i = 0; i < 100'000; ++i) total += f();
  return total / 100'000;
}

}  // namespace

TEST_CASE("a tensor of normal draws is the draws one by one, and from the system none repeats") {
  Rng whole{1}, single{1};
  const Tensor x = whole.normal({37});
  for (const Real draw : x.storage()) CHECK(draw == single.normal());
  CHECK(whole.uniform() == single.uniform());
  Tensor fresh = Rng::unpredictable().normal({5000});
  CHECK(gap(xt::mean(fresh * fresh)(), 1) < 0.15);
  std::ranges::sort(fresh.storage());
  CHECK(std::ranges::adjacent_find(fresh.storage()) == fresh.storage().end());
}

TEST_CASE("Adam and SGD follow PyTorch, downhill and uphill") {
  for (const auto& c : reference("optimizers.json")) {
    const auto& settings = c["settings"];
    if (c["optimizer"] == "sgd") {
      optim::Sgd sgd(settings["lr"].get<double>());
      sgd.momentum = settings["momentum"];
      follow_reference(sgd, c);
    } else {
      optim::Adam adam(settings["lr"].get<double>());
      adam.beta1 = settings["betas"][0];
      adam.beta2 = settings["betas"][1];
      adam.epsilon = settings["eps"];
      follow_reference(adam, c);
    }
  }
}

TEST_CASE("weight decay shrinks a parameter that has no gradient") {
  Parameter p{full({1}, 2)};
  optim::Adam adam(0.1);
  adam.weight_decay = 0.5;
  adam.descend({&p}, {zeros({1})});
  CHECK(gap(p.value(0), 1.9) < 1e-15);
  CHECK(refuses([&] { adam.descend({&p}, {zeros({2})}); }, {"optimizer", "(1) and (2)"}));
  Parameter other = p;
  CHECK(refuses([&] { adam.descend({&p, &other}, {zeros({1}), zeros({1})}); }, {"lists"}));
}

TEST_CASE("log-loss is right and finite for confident mistakes") {
  for (const double logit : {50.0, 1000.0, -1000.0}) {
    Parameter z{full({1}, logit)};
    Tape tape;
    const Var loss = nn::log_loss(tape.read(z), full({1}, logit < 0));
    CHECK(gap(loss.item(), std::abs(logit)) < 1e-15);
    CHECK(gap(gradient(loss, {&z})[0](0), logit < 0 ? -1 : 1) < 1e-15);
  }
}

TEST_CASE("a loss refuses a column against a vector") {
  Tape tape;
  const Var z = tape.constant(zeros({3, 1}));
  CHECK(refuses([&] { nn::log_loss(z, zeros({3})); }, {"log_loss", "(3,1) and (3)"}));
  CHECK(refuses([&] { nn::squared_error(z, zeros({3})); }, {"squared_error", "(3,1) and (3)"}));
}

TEST_CASE("an MLP has a ReLU between its layers and none after") {
  const nn::Mlp mlp{{{tensor({1, 2}, {1, -1}), zeros({2})}, {column({-1, -10}), zeros({1})}}};
  CHECK(gap(nn::evaluate(mlp, column({2, -3})), column({-2, -30})) == 0);
}

TEST_CASE("an MLP of any depth has the values and gradients of its layers, one by one") {
  Rng rng{3};
  for (Indices widths{4, 9}; widths.size() < 7; widths.push_back(8 + widths.size())) {
    for (const Shape& shape : {Shape{10, 4}, Shape{2, 5, 4}}) {
      nn::Mlp network = nn::mlp(widths, rng);
      Tape tape;
      const Var x = tape.constant(rng.normal(shape));
      Var y = network.layers[0](x);
      for (std::size_t i = 1; i < network.layers.size(); ++i) y = network.layers[i](relu(y));
      const Var fused = network(x);
      CHECK(gap(fused.value(), y.value()) < 1e-12);
      const auto found = gradient(sum(square(fused)), network.parameters());
      const auto due = gradient(sum(square(y)), network.parameters());
      for (std::size_t p = 0; p < due.size(); ++p) CHECK(gap(found[p], due[p]) < 1e-12);
    }
  }
}

TEST_CASE("blocks change neither a network's output nor its gradient") {
  Rng rng{1};
  nn::Mlp mlp = nn::mlp({3, 5, 2}, rng);
  const Tensor x = rng.normal({11, 3});
  Tape tape;
  const Var whole = mlp(tape.constant(x));
  const Var blocks = nn::in_blocks(mlp, tape, x, 4);
  CHECK(gap(nn::evaluate(mlp, x, 4), whole.value()) < 1e-14);
  CHECK(gap(gradient(sum(square(blocks)), mlp.parameters())[0],
            gradient(sum(square(whole)), mlp.parameters())[0]) < 1e-13);
  CHECK(nn::evaluate(mlp, zeros({0, 3})).shape() == Shape{0, 2});
}

TEST_CASE("dropout keeps the mean, and channel dropout takes whole channels") {
  Rng rng{2};
  Tape tape;
  const Var ones = tape.constant(full({100, 50, 2, 2}, 1));
  const Var dropped = nn::dropout(ones, 0.25, rng);
  CHECK(gap(mean(dropped).item(), 1) < 0.02);
  CHECK(gap(mean(square(dropped)).item(), 4 / 3.0) < 0.02);
  const Var per_channel = mean(mean(nn::channel_dropout(ones, 0.5, rng), 3), 2);
  CHECK(
      std::ranges::all_of(per_channel.value().storage(), [](Real x) { return x == 0 || x == 2; }));
  CHECK(gap(mean(per_channel).item(), 1) < 0.05);
  CHECK(refuses([&] { nn::dropout(ones, 1, rng); }, {"rate"}));
}

TEST_CASE("the generator is SplitMix64, so a seed means the same everywhere") {
  // The first output for seed 0 in its authors' reference code is 0xe220a8397b1dcdaf.
  CHECK(Rng{0}.below(std::size_t{1} << 32) == 0x7b1dcdaf);
}

TEST_CASE("a stream depends on its seed, name and number, and on nothing else") {
  Rng used{5};
  used.uniform();
  const double draw = Rng{5}.stream("a", 1).uniform();
  CHECK(used.stream("a", 1).uniform() == draw);
  CHECK(used.stream("b", 1).uniform() != draw);
  CHECK(used.stream("a", 2).uniform() != draw);
  CHECK(Rng{6}.stream("a", 1).uniform() != draw);
  CHECK(Rng::unpredictable().stream("a").uniform() != Rng::unpredictable().stream("a").uniform());
}

TEST_CASE("draws have the right moments") {
  Rng rng{3};
  CHECK(gap(expectation([&] { return rng.uniform(2, 4); }), 3) < 0.005);
  CHECK(gap(expectation([&] { return rng.normal(); }), 0) < 0.015);
  CHECK(gap(expectation([&] { return std::pow(rng.normal(), 4); }), 3) < 0.05);
  CHECK(gap(expectation([&] { return rng.laplace(1); }), 0) < 0.02);
  CHECK(gap(expectation([&] { return std::pow(rng.laplace(5), 2); }), 50) < 0.03);
  CHECK(gap(expectation([&] { return rng.permutation(3) == Indices{0, 1, 2}; }), 1 / 6.0) < 0.005);
}
