// The numbers that lessons 1 to 4, their reference pages, and lab 1 work out.
#include <numbers>

#include "book/lesson.hpp"
#include "methods/images/autoencoders.hpp"
#include "methods/privacy/cnn.hpp"
#include "nn/losses.hpp"
#include "nn/optim.hpp"

using namespace testing;

namespace {

// Lesson 1's formula. Each slope comes from the tape, and c and d can be nudged to get theirs.
struct Formula {
  Formula(double at_a, double at_b) : a{full({}, at_a)}, b{full({}, at_b)} {}
  double slope(Var of, Parameter& by) const { return gradient(of, {&by})[0](); }

  Parameter a, b, at_c{full({}, 0)}, at_d{full({}, 0)}, at_e{full({}, 0)};
  Tape tape;
  Var c = tape.read(a) + tape.read(b) + tape.read(at_c);
  Var d = tape.read(a) * tape.read(b) + tape.read(at_d);
  Var e = c * d + tape.read(at_e), y = c + d + e;
};

}  // namespace

TEST_CASE("lesson 1's numbers") {
  const Lesson lesson("01-chain-rule");
  Formula f(2, 3), g(1, 2);
  const double a = f.slope(f.y, f.a), b = f.slope(f.y, f.b), c = f.slope(f.y, f.at_c),
               d = f.slope(f.y, f.at_d);
  lesson.says("$b = 3$ it is @.", {f.y.item()});
  lesson.says("$y$ becomes @, so the derivative is about @.", {Formula(2.001, 3).y.item(), a});
  lesson.says(R"(a + b = @ \\ d &= ab = @ \\ e &= cd = @ \\ y &= c + d + e = @)",
              {f.c.item(), f.d.item(), f.e.item(), f.y.item()});
  for (const auto& [name, value] : std::map<std::string, double>{
           {"a", a}, {"b", b}, {"c", c}, {"d", d}, {"e", f.slope(f.y, f.at_e)}}) {
    lesson.says("| $\\bar " + name + " = @$ |", {value});
  }
  lesson.says(
      R"(@ & @ \end{pmatrix} \begin{pmatrix} @ & @ \\ @ & @ \end{pmatrix} = \begin{pmatrix} @ & @)",
      {c, d, f.slope(f.c, f.a), f.slope(f.c, f.b), f.slope(f.d, f.a), f.slope(f.d, f.b), a, b});
  lesson.says(R"($\dot c = @$, $\dot d = @$, $\dot e = @$ and $\dot y = @$)",
              {f.slope(f.c, f.a), f.slope(f.d, f.a), f.slope(f.e, f.a), a});
  lesson.says(
      R"($c = @$ and $d = @$. Backwards, $\bar d = @$ and $\bar c = @$, and so $\bar a = @$ and $\bar b = @$)",
      {g.c.item(), g.d.item(), g.slope(g.y, g.at_d), g.slope(g.y, g.at_c), g.slope(g.y, g.a),
       g.slope(g.y, g.b)});
  lesson.says("a step of 0.1 gives @, where the derivative is @.",
              {(std::pow(2.1, 3) - std::pow(1.9, 3)) / 0.2, 3 * 2 * 2});

  const Lesson lab("01-scalar-tape", "labs");
  lab.says("it gives @, and the true slope is @.",
           {(std::pow(2.1, 3) - std::pow(1.9, 3)) / 0.2, 3 * 2 * 2});
  const Var errors = f.tape.constant(column({0, 1, 2})) + 2 - f.tape.constant(column({1, 2, 6}));
  lab.says("the errors are @, @ and $@$,", elements(errors.value()));
  lab.says("so $L = @$", {mean(square(errors)).item()});
}

TEST_CASE("lesson 2's numbers") {
  const Lesson lesson("02-tape");
  Parameter A{tensor({2, 2}, {1, 2, 3, 4})}, B{tensor({2, 2}, {5, 6, 7, 8})}, v{zeros({2})},
      b{zeros({4})};
  Tape tape;
  const Var shifted = matmul(tape.read(A), tape.read(B)) + tape.read(v);
  const auto g = gradient(sum(shifted * tape.constant(tensor({2, 2}, {1, 0, 0, 2}))), {&A, &B, &v});
  lesson.says(R"(\\ &= \begin{pmatrix} @ & @ \\ @ & @)", elements(g[0]));
  lesson.says(R"($\bar B$ are (@, @) and (@, @))", elements(g[1]));
  lesson.says("add up to @ and @, and that", elements(g[2]));
  lesson.says("every element's gradient is @.",
              {gradient(sum(tape.constant(zeros({3, 4})) + tape.read(b)), {&b})[0](0)});

  Parameter x{tensor({1, 1, 3, 3}, {1, 2, 0, 0, 1, 3, 2, 1, 1})},
      w{tensor({1, 1, 2, 2}, {1, 2, 3, 4})};
  const Var y = conv2d(tape.read(x), tape.read(w), tape.constant(zeros({1})));
  const auto shares = gradient(sum(y), {&x, &w});
  lesson.says(R"(4 \cdot 1 = @$)", {y.value().flat(0)});
  lesson.says("$1 + 2 + 0 + 1 = @$", {shares[1].flat(0)});
  lesson.says("and gets their sum, @.", {shares[0].flat(4)});
}

TEST_CASE("the numbers of overflow and drift") {
  const Lesson lesson("floating-point", "reference");
  Parameter b{full({}, std::exp(50))};
  Tape tape;
  const double slope = gradient(tape.constant(b.value) / tape.read(b), {&b})[0]();
  lesson.says(R"(which is about $@ \times 10^{21}$)", {b.value() / 1e21});
  lesson.says(R"(or about $@ \times 10^{-22}$)", {slope / 1e-22});

  float total = 0, before = 0;
  for (int i = 0; i < 1'000'000; ++i) {
    before = total;
    total += 0.1F;
  }
  lesson.says("and you get @ rather than", {total});
  lesson.says(
      "floats are $1/@$ apart, so each 0.1 is rounded to $@/128$, which is @.",
      {1 / (std::nextafter(total, 2 * total) - total), 128 * (total - before), total - before});
}

TEST_CASE("lesson 3's numbers") {
  const Lesson lesson("03-layers");
  const nn::Mlp by_hand{{{full({2, 2}, 1), tensor({2}, {0, -1})}, {column({1, -2}), zeros({1})}}};
  lesson.says("this gives @, @, @ and @.",
              elements(nn::evaluate(by_hand, tensor({4, 2}, {0, 0, 0, 1, 1, 0, 1, 1}))));

  Parameter z{tensor({1, 3}, {2, 1, 0})};
  Tape tape;
  const Var loss = nn::cross_entropy(tape.read(z), {1});
  lesson.says(R"($\sigma(50)$ rounds to @,)",
              {sigmoid(tape.constant(full({}, 50))).item() == 1 ? 1.0 : 0.0});
  lesson.says("the probabilities are (@, @, @)", elements(softmax(tape.read(z)).value()));
  lesson.says("the loss is @ and the gradient", {loss.item()});
  lesson.says("the gradient is (@, @, @)", elements(gradient(loss, {&z})[0]));
  lesson.says(R"(\tfrac12 = @$)", {nn::cross_entropy(tape.constant(zeros({1, 2})), {0}).item()});

  optim::Adam adam(1);
  const double m = (1 - adam.beta1) * 85, v = (1 - adam.beta2) * 85 * 85;
  lesson.says("$m = @$ and $v = @$", {m, v});
  lesson.says("would move by @ times the rate", {m / std::sqrt(v)});
  lesson.says(R"($\hat m = @$ and $\hat v = @$)", {m / (1 - adam.beta1), v / (1 - adam.beta2)});
  Parameter x{zeros({})};
  adam.descend({&x}, {full({}, 85)});
  CHECK(gap(x.value(), -adam.rate) < 1e-9);
}

TEST_CASE("lesson 3's starting weights") {
  const Lesson lesson("03-layers");
  lesson.says("typical size, by @.", {std::sqrt(std::pow(2, 20))});

  Rng rng{0};
  const std::size_t inputs = 400;
  const Tensor weights = nn::Linear(inputs, 1000, rng).weight.value;
  const double variance = xt::mean(weights * weights)();
  lesson.says("`Linear` starts with $s^2 = 1/(@n)$", {1 / (inputs * variance)});

  Tape tape;
  const Var z = tape.constant(tensor({5}, {-10, -1, 0, 1, 10}));
  lesson.says("which is at most @,", {xt::amax(gradient_at(sum(sigmoid(z)), {z})[0])()});
}

TEST_CASE("the variational autoencoder's KL divergence, by numerical integration") {
  const auto normal_density = [](double z, double mu, double s) {
    return std::exp(-std::pow((z - mu) / s, 2) / 2) / (s * std::sqrt(2 * std::numbers::pi));
  };
  const double step = 0.01;
  double divergence = 0;
  for (int i = -600; i <= 600; ++i) {
    const double q = normal_density(i * step, 1, 0.5), p = normal_density(i * step, 0, 1);
    divergence += q * std::log(q / p) * step;
  }
  Lesson("vae", "reference").says("and $s = 0.5$, it is @.", {divergence});
}

TEST_CASE("lesson 4's numbers") {
  const Lesson lesson("04-speed");
  const privacy::Cnn cnn(Rng{0});
  Tape tape;
  const Var maps = cnn.conv2(tape.constant(zeros({32, 10, 12, 12})));
  const double products =
      1.0 * cnn.conv2.weight.value.size() / maps.shape()[1] * maps.value().size();
  const double hidden = images::PatchAutoencoder(Rng{0}).network.layers[0].bias.value.size();
  lesson.says("gives @ products. At @ a cycle", {products, 2 * 8});
  lesson.says("they need @ milliseconds", {products / 16 / 3e9 * 1e3});
  lesson.says("copies each pixel up to @ times", {5 * 5});
  lesson.says(R"(we need $2 \times 4 = @$ separate sums)", {2 * 4});
  lesson.says("gives @ multiply-adds for @ loads", {5 * 2, 5 + 2});
  lesson.says("It needs @ registers", {5 * 2 + 2 + 1});
  lesson.says("is @ MB of floats", {2000 * hidden * sizeof(float) / 1e6});
  lesson.says("whose hidden layer is @ MB", {96 * hidden * sizeof(float) / 1e6});
  lesson.says("8 × 8 has @ vectors of sums", {8 * 8});
  lesson.says(
      "takes @% of the time, so it is @ times as fast. Even a free kernel gives only @ times",
      {30 + 70 / 2.0, 1 / 0.65, 1 / 0.3});

  Lesson("tuned-kernels", "reference").says("which give outputs @ wide", {4 - 3 + 1});
  Lesson("benchmarks", "reference").says("the limit would be @ billion", {2 * 32 * 3.5});
}
