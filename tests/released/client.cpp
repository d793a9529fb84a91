// A program that uses the library as the book and the manual show it, and uses nothing else. If a
// change breaks it, CHANGELOG.md must give the upgrade step.
#include <iostream>

#include "autodiff/fused.hpp"
#include "autodiff/gradcheck.hpp"
#include "autodiff/plain_kernels.hpp"
#include "nn/checkpoint.hpp"
#include "nn/layers.hpp"
#include "nn/losses.hpp"
#include "nn/optim.hpp"
#include "nn/random.hpp"

using namespace autodiff;

namespace {

int failures = 0;

void expect(bool holds, const char* what) {
  if (holds) return;
  std::cerr << "changed since the release: " << what << '\n';
  ++failures;
}

bool near(const Tensor& a, const Tensor& b) {
  return a.shape() == b.shape() && xt::allclose(a, b, 1e-4, 1e-5);
}

void tensors_and_kernels() {
  const Tensor m{{1, 2}, {3, 4}}, row{1, -1};
  require_shapes(true, "op", m.shape(), Shape{});
  require_rank("op", m.shape(), 2);
  expect(near(take_rows(reshaped(m, {4, 1}), range(1, 2)), full({1, 1}, 2)), "rows");
  expect(near(dot(transposed(m), m), Tensor{{10, 14}, {14, 20}}), "dot");
  expect(near(dot_plus(m, m, row), plain::dot(m, m) + row), "dot_plus");
  expect(near(relu_dot_plus(m, m, row), dot_where_positive(m, m, m) + row), "fused products");
  expect(near(sum_to(broadcast_to(row, {3, 2}), {2}), Tensor{3, -3}), "sums");
}

void the_tape() {
  Parameter a{3.0, "a"};
  Tape tape;
  const Var x = tape.read(a);
  Tape& through_member = *x.tape;
  expect(&through_member == &tape && &tape_of(x) == &tape, "a Var's tape");
  expect(x.index == tape.index_of(a) && x.item() == 3 && x.shape().empty() && a.name == "a", "Var");

  const Rule twice = [](const Tensor& g) -> Tensor { return Real{2} * g; };
  const Var y = record("twice", Real{2} * x.value(), {Input{x, twice}});
  const Node& node = tape.nodes()[y.index];
  const auto& [input, rule] = node.inputs[0];
  expect(node.op == "twice" && input.index == x.index && rule(node.value)() == 12, "Node");
  const Gradients g = gradient(y, Parameters{&a});
  expect(g[0]() == 2, "gradient");
  expect(gradient_error([&](Tape& t) { return square(t.read(a)); }, {&a}) < 0.01, "gradient_error");
}

void ops() {
  Tape tape;
  const Var m = tape.constant(Tensor{{1, 2}, {3, 4}}), row = tape.constant(Tensor{1, -1});
  expect(sum(-(2 * m + 1) + m * m - m / m).item() == 2, "arithmetic");
  const std::vector<Var> unary{square(m),  abs(m),         exp(m),      log(m),  relu(m),
                               sigmoid(m), tanh(m),        softplus(m), sqrt(m), pow(m, 3),
                               softmax(m), log_softmax(m), transpose(m)};
  Tensor corners = zeros({unary.size()});
  for (std::size_t i = 0; i < unary.size(); ++i) corners(i) = unary[i].value()(0, 1);
  expect(near(corners, Tensor{4, 2, 7.38906, 0.69315, 2, 0.88080, 0.96403, 2.12693, 1.41421, 8,
                              0.73106, -0.31326, 3}),
         "ops of one input");
  expect(near(log(softmax_along(m, 0)).value(), log_softmax_along(m, 0).value()), "softmax_along");
  expect(near(affine(m, m, row).value(), (batched_matmul(m, m) + row).value()), "products");
  expect(near(two_layers(m, m, row, m, row).value(), (matmul(affine(m, m, row), m) + row).value()),
         "two_layers");
  expect(mean(m).item() == 2.5 && near(mean(m, 0).value(), Tensor{2, 3}) &&
             near(sum(m, 1).value(), Tensor{3, 7}),
         "reductions");
  expect(near(broadcast_together("op", m, row).second.value(), broadcast(row, {2, 2}).value()),
         "broadcast");
  expect(near(swap_axes(m, 0, 1).value(), transpose(m).value()), "swap_axes");
  expect(near(scatter(gather(m, {3}, {1}), {0}, {2}).value(), Tensor{4, 0}), "gather and scatter");
  expect(sum(max_pool2d(reshape(concat_rows({m, m}), {2, 1, 2, 2}), 2)).item() == 8, "images");
}

void networks() {
  nn::Rng rng{0};
  expect(rng.below(1000) == 535 && rng.stream("name", 1).permutation(3).size() == 3, "Rng");
  expect(std::isfinite(rng.normal() + rng.laplace(1) + rng.uniform()), "draws");
  expect(rng.sample(2, 1) == Indices{0, 0}, "sample");
  nn::Stack<nn::Conv2d> conv{{nn::Conv2d(1, 2, 3, rng, {.padding = 1})}};
  nn::Mlp head = nn::mlp({8, 8, 2}, rng);
  head.layers.emplace_back(Tensor{{1, 0}, {0, 1}}, zeros({2}));
  const Parameters all = nn::join({conv.parameters(), head.parameters()});
  expect(all.size() == 8 && all[7] == &head.layers[2].bias, "parameters");
  const auto model = [&](Var x) {
    return head(nn::flatten(nn::channel_dropout(nn::dropout(conv(x), 0, rng), 0, rng)));
  };
  const nn::Network network = model;
  const Tensor x = rng.uniform({2, 1, 2, 2}, -1, 1) + rng.normal({2, 1, 2, 2});
  const Tensor wanted{{5, 0}, {0, 5}};
  optim::Adam adam(0.01);
  adam.weight_decay = 0.01;
  for (int step = 0; step < 200; ++step) {
    Tape tape;
    const Var y = nn::in_blocks(network, tape, x, 1);
    adam.descend(all, gradient(nn::squared_error(y, wanted) + nn::cross_entropy(y, {0, 1}), all));
  }
  expect(nn::argmax(nn::evaluate(network, x)) == Indices{0, 1}, "learning");

  nn::Mlp restored = nn::mlp({8, 8, 2, 2}, rng);
  nn::save_parameters(head.parameters(), "model.npy");
  nn::load_parameters(restored.parameters(), "model.npy");
  std::filesystem::remove("model.npy");
  expect(restored.layers[1].weight.value == head.layers[1].weight.value, "saved parameters");
}

void losses_and_steps() {
  Tape tape;
  const Var even = tape.constant(zeros({1, 2}));
  const Var losses = nn::log_loss(even, zeros({1, 2})) +
                     nn::log_loss(even, zeros({1, 2}), full({1, 2}, 1)) +
                     nn::negative_log_likelihood(log_softmax(even), {1});
  expect(near(losses.value(), full({}, 3 * std::log(2))), "losses");

  Parameter p{zeros({})};
  optim::Sgd sgd(1);
  sgd.momentum = 0.5;
  sgd.rate = 2;
  sgd.ascend({&p}, {full({}, 1)});
  sgd.descend({&p}, {full({}, 1)});
  optim::Adam().ascend({&p}, {full({}, 1)});
  expect(near(p.value, full({}, -0.999)), "optimizers");
}

}  // namespace

int main() {
  tune_for_training();
  tensors_and_kernels();
  the_tape();
  ops();
  networks();
  losses_and_steps();
  return failures;
}
