// The optimizers at the ends of float's range.
#include "nn/optim.hpp"

#include "harness/testing.hpp"

using namespace testing;

namespace {

// The run must go on as if the bad step had never been asked for.
void check_a_refusal_leaves_no_trace(auto optimizer, Real bad) {
  auto undisturbed = optimizer;
  Parameter a{full({3}, 1), "a"}, b{full({40}, 2), "b"}, a_twin = a, b_twin = b;
  const autodiff::Gradients good{full({3}, 0.5), full({40}, -3)};
  autodiff::Gradients spoiled = good;
  spoiled[1](37) = bad;
  for (int step = 0; step < 3; ++step) {
    CHECK(refuses([&] { optimizer.descend({&a, &b}, spoiled); }, {"'b'", "not finite"}));
    CHECK(gap(a.value, a_twin.value) + gap(b.value, b_twin.value) == 0);
    optimizer.descend({&a, &b}, good);
    undisturbed.descend({&a_twin, &b_twin}, good);
  }
  CHECK(gap(a.value, a_twin.value) + gap(b.value, b_twin.value) == 0);
}

}  // namespace

TEST_CASE("a step that is not finite is refused, and changes nothing") {
  optim::Sgd sgd(10);
  sgd.momentum = 0.9;
  for (const Real bad : {NAN, INFINITY, -INFINITY}) {
    check_a_refusal_leaves_no_trace(sgd, bad);
    check_a_refusal_leaves_no_trace(optim::Adam(0.1), bad);
  }
  check_a_refusal_leaves_no_trace(sgd, std::numeric_limits<Real>::max());
}

TEST_CASE("a weight decay that is small beside 1 is not rounded away") {
  Parameter decayed{Rng{0}.uniform({10'000}, 1, 2)}, plain = decayed;
  optim::Adam with_decay, without;
  with_decay.weight_decay = 2e-5;
  const Tensor g = Rng{1}.normal({10'000}, 1e-8);  // Near epsilon, so that the steps differ.
  with_decay.descend({&decayed}, {g});
  without.descend({&plain}, {g});
  CHECK(gap(xt::mean(plain.value - decayed.value)(), 0.001 * 2e-5 * 1.5, 0) < 0.1);
}

TEST_CASE("under a steady gradient of any size, Adam moves by its rate") {
  for (int power = -30; power <= 38; ++power) {
    Parameter p{zeros({2})};
    optim::Adam adam(0.1);
    adam.epsilon = 0;
    const double g = std::pow(10, power);
    for (int step = 0; step < 5; ++step) adam.descend({&p}, {tensor({2}, {g, -g})});
    CAPTURE(power);
    CHECK(gap(p.value, tensor({2}, {-0.5, 0.5})) < 1e-5);
  }
}
