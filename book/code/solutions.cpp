// Solutions to the exercises that change code. Each is followed by the test that checks it.
#include <numbers>

#include "autodiff/plain_kernels.hpp"
#include "beyond/inpainting/inpainting.hpp"
#include "harness/testing.hpp"
#include "methods/fairness/alfr.hpp"
#include "methods/fairness/h_divergence.hpp"
#include "methods/privacy/accountant.hpp"
#include "nn/losses.hpp"

using namespace testing;

// [solution-sine]
static Var sine(Var x) {
  auto to_x = [=](const Tensor& g) -> Tensor { return g * xt::cos(x.value()); };
  return autodiff::record("sine", xt::sin(x.value()), {{x, to_x}});
}

TEST_CASE("sine") {
  Parameter x{Rng{0}.normal({5})};
  CHECK(gradient_error([&](Tape& tape) { return sine(tape.read(x)); }, {&x}) < 1e-7);
}
// [/solution-sine]

// [solution-reverse]
static Var reverse_gradient(Var x) {
  return autodiff::record("reverse", x.value(),
                          {{x, [](const Tensor& g) -> Tensor { return -g; }}});
}

TEST_CASE("gradient reversal") {
  Parameter x{full({}, 3)};
  Tape tape;
  const Var y = square(reverse_gradient(tape.read(x)));
  CHECK(y.item() == 9);
  CHECK(gradient(y, {&x})[0]() == -6);
}
// [/solution-reverse]

// [solution-residual]
struct Residual {
  Var operator()(Var x) const { return x + inner(x); }
  Parameters parameters() { return inner.parameters(); }
  nn::Mlp inner;
};

TEST_CASE("a residual layer") {
  Rng rng{0};
  nn::Stack<Residual> network{{{nn::mlp({3, 4, 3}, rng)}, {nn::mlp({3, 4, 3}, rng)}}};
  const Tensor x = rng.normal({2, 3});
  CHECK(network.parameters().size() == 8);
  CHECK(gradient_error([&](Tape& tape) { return network(tape.constant(x)); },
                       network.parameters()) < 1e-7);
}
// [/solution-residual]

// [solution-attention]
// x is (sequences, positions, features).
struct Attention {
  Var operator()(Var x) const {
    const Var keys = key(x);
    const Var scores = matmul(query(x), swap_axes(keys, 1, 2)) / std::sqrt(keys.shape()[2]);
    return matmul(softmax_along(scores, 2), value(x));
  }
  Parameters parameters() {
    return nn::join({query.parameters(), key.parameters(), value.parameters()});
  }
  nn::Linear query, key, value;
};
// [/solution-attention]

TEST_CASE("batched attention") {
  Rng rng{0};
  Attention attention{{3, 4, rng}, {3, 4, rng}, {3, 2, rng}};
  const Tensor x = rng.normal({2, 5, 3});
  CHECK(gradient_error([&](Tape& t) { return attention(t.constant(x)); }, attention.parameters()) <
        1e-7);
  // With every weight 1, position i mixes the values x_j by softmax(x_i x_j), in its own sequence.
  const nn::Linear same(full({1, 1}, 1), zeros({1}));
  const double e = std::numbers::e;
  CHECK(gap(nn::evaluate(Attention{same, same, same}, tensor({2, 2, 1}, {0, 1, 2, 2})),
            tensor({2, 2, 1}, {0.5, e / (1 + e), 2, 2})) < 1e-15);
}

// [solution-opportunity]
static double opportunity_gap(const fairness::Assessment& a) {
  return std::abs(a.groups[0].true_positive.rate() - a.groups[1].true_positive.rate());
}

TEST_CASE("equal opportunity") {
  const Tensor y = column({1, 0, 0, 1, 1, 0}), s = column({0, 0, 0, 1, 1, 1});
  const fairness::Assessment oracle = fairness::assess(y, {y, y, s, full({6, 1}, 1)});
  CHECK(opportunity_gap(oracle) == 0);
  CHECK(gap(oracle.discrimination, 1 / 3.0) < 1e-15);
}
// [/solution-opportunity]

// [solution-odds]
// The adversary is scored on the rows with Y = 1 only.
static Var dependence_among_positives(Var guess, const fairness::Examples& batch) {
  return -nn::log_loss(guess, batch.s, batch.y * batch.weight);
}

TEST_CASE("an adversary for equal opportunity") {
  Parameter guess{column({0.3, -2})};
  Tape tape;
  const Var D = dependence_among_positives(tape.read(guess),
                                           {{}, column({1, 0}), column({1, 1}), column({1, 1})});
  CHECK(gap(gradient(D, {&guess})[0](0, 0), 1 - 1 / (1 + std::exp(-0.3))) < 1e-15);
  CHECK(gradient(D, {&guess})[0](1, 0) == 0);
}
// [/solution-odds]

// [solution-stumps]
static fairness::HypothesisClass stumps(const Tensor& rows) {
  fairness::HypothesisClass H;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    H.emplace_back([j = i % rows.shape(1), cut = rows.flat(i)](auto row) { return row[j] > cut; });
  }
  return fairness::symmetrical(H);
}

TEST_CASE("stumps cannot see an exclusive or") {
  const Tensor A = tensor({2, 2}, {0, 0, 1, 1}), B = tensor({2, 2}, {0, 1, 1, 0});
  CHECK(fairness::empirical_h_divergence(stumps(A), A, B) == 0);
  CHECK(fairness::empirical_h_divergence({[](auto row) { return row[0] == row[1]; }}, A, B) == 2);
}
// [/solution-stumps]

// [solution-width]
static images::Box full_width(images::Box box) {
  return {box.top, 0, box.height, images::face_width};
}

TEST_CASE("a full-width box hides a name's length") {
  const auto mask = [](const images::Cells& cells) {
    return images::mask_of({full_width(images::text_boxes(cells)[0])}, 100, 80).pixels;
  };
  CHECK(mask({{4, 1}, {4, 2}, {4, 3}}) == mask({{4, 5}, {4, 6}, {4, 7}, {4, 8}, {4, 9}}));
}
// [/solution-width]

// [solution-response]
static bool randomized_response(bool truth, Rng& rng) {
  return rng.below(2) == 0 ? truth : rng.below(2) == 0;
}

TEST_CASE("randomized response has ε = ln 3") {
  Rng rng{0};
  double yes_if_true = 0, yes_if_false = 0;
  for (int i = 0; i < 100'000; ++i) {
    yes_if_true += randomized_response(true, rng);
    yes_if_false += randomized_response(false, rng);
  }
  CHECK(gap(std::log(yes_if_true / yes_if_false), std::log(3)) < 0.02);
}
// [/solution-response]

// [solution-conversion]
// Balle et al. (2020), "Hypothesis Testing Interpretations and Renyi Differential Privacy".
static double tighter_epsilon(const privacy::Bound& bound, double delta) {
  const double lambda = bound.order;
  return bound.cost + std::log((lambda - 1) / lambda) - std::log(delta * lambda) / (lambda - 1);
}

TEST_CASE("a tighter conversion to ε") {
  const privacy::Accountant accountant(privacy::GnMax{40}, privacy::gaussian_orders(), 1e-5);
  CHECK(gap(tighter_epsilon(accountant.independent_after(100), 1e-5), 1.4895) < 1e-4);
}
// [/solution-conversion]

// [solution-loop-order]
// The innermost loop now runs along rows of b and z, so the compiler can vectorise it.
static Tensor dot_by_rows(const Tensor& a, const Tensor& b) {
  const std::size_t columns = b.shape(1);
  Tensor z = zeros({a.shape(0), columns});
  for (std::size_t i = 0; i < a.shape(0); ++i)
    for (std::size_t k = 0; k < a.shape(1); ++k)
      for (std::size_t j = 0; j < columns; ++j)
        z.flat(i * columns + j) += a(i, k) * b.flat(k * columns + j);
  return z;
}

TEST_CASE("reordered loops give the same product") {
  const Tensor a = Rng{0}.normal({4, 7}), b = Rng{1}.normal({7, 5});
  CHECK(gap(dot_by_rows(a, b), autodiff::plain::dot(a, b)) < 1e-14);
}
// [/solution-loop-order]
