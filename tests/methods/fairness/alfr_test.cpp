#include "methods/fairness/alfr.hpp"

#include "beyond/noisy_code/mmd.hpp"
#include "beyond/noisy_code/noisy_code.hpp"
#include "harness/testing.hpp"
#include "methods/fairness/lfr.hpp"
#include "nn/losses.hpp"

using namespace testing;
using namespace fairness;

namespace {

const AlfrOptions tiny{
    .alpha = 0.05, .beta = 2, .gamma = 1.5, .units = 4, .code = 3, .adversary_layers = 1};
const NoisyCodeOptions tiny_noisy{
    .beta = 2, .gamma = 1.5, .units = 4, .code = 3, .adversary_layers = 1, .noise = 0.1};

Examples tiny_batch(Rng rng) {
  return {rng.normal({6, 5}), column({1, 0, 0, 1, 1, 0}), column({1, 1, 0, 0, 0, 1}),
          full({6, 1}, 1)};
}

Loss on_new_tape(const Alfr& model, const Examples& batch) {
  Tape tape;
  return model.loss(tape, batch);
}

double largest_change(const Parameters& a, const Parameters& b) {
  double worst = 0;
  for (std::size_t p = 0; p < a.size(); ++p) {
    worst = std::max(worst, gap(a[p]->value, b[p]->value, 1e-4));
  }
  return worst;
}

Alfr reference_model(const nlohmann::json& weights) {
  Alfr model(5, tiny, Rng{0});
  for (const auto& [name, network] :
       {std::pair("encoder", &model.enc), std::pair("decoder", &model.heads.dec),
        std::pair("predictor", &model.heads.pred), std::pair("adversary", &model.heads.adv)}) {
    for (std::size_t i = 0; i < network->layers.size(); ++i) {
      const std::string layer = name + ("." + std::to_string(i));
      network->layers[i] = {from_json(weights[layer + ".weight"]),
                            from_json(weights[layer + ".bias"])};
    }
  }
  return model;
}

}  // namespace

TEST_CASE("each term matches a value worked out by hand", "[eq4][eq5][eq7][eq8][eq9]") {
  // R = x, X̂ = 2R, the predictor says σ(R), and the adversary σ(−R). At x = ln 3, σ is 3/4.
  const auto scale = [](Real w) { return nn::Mlp{{{full({1, 1}, w), zeros({1})}}}; };
  Alfr model(1, tiny, Rng{0});
  model.enc = scale(1);
  model.heads.dec = scale(2);
  model.heads.pred = scale(1);
  model.heads.adv = scale(-1);
  const double x = std::log(3);
  Tape tape;
  const auto [L, terms] =
      model.loss(tape, {column({x, 0}), column({1, 1}), column({1, 0}), column({1, 1})});
  const double C = x * x / 2, D = (std::log(0.25) + std::log(0.5)) / 2,
               E = -(std::log(0.75) + std::log(0.5)) / 2;
  CHECK(gap(terms.C, C) < 1e-14);
  CHECK(gap(terms.D, D) < 1e-14);
  CHECK(gap(terms.E, E) < 1e-14);
  CHECK(gap(L.item(), 0.05 * C + 2 * D + 1.5 * E) < 1e-14);
}

TEST_CASE("the joint loss agrees with central differences") {
  Alfr model(5, tiny, Rng{9});
  const auto L = [&](Tape& tape) { return model.loss(tape, tiny_batch(Rng{9})).L; };
  CHECK(gradient_error(L, model.theta()) < 1e-7);
  CHECK(gradient_error(L, model.phi()) < 1e-7);
}

TEST_CASE("eight alternating updates follow PyTorch", "[algorithm1][eq10]") {
  const nlohmann::json expected = reference("algorithm1.json");
  Alfr model = reference_model(expected["start"]);
  Alternation game{model.theta(), model.phi()};
  game.actor.rate = game.adversary.rate = expected["adam_learning_rate"];
  std::size_t turn = 0;
  const NextLoss next_loss = [&](Tape& tape, Player player) {
    const auto& step = expected["steps"][turn++];
    const Examples batch{from_json(step["x"]), from_json(step["y"]), from_json(step["s"]),
                         full({6, 1}, 1)};
    const Loss whole = model.loss(tape, batch);
    CHECK(step["updates"] == (player == Player::actor ? "actor" : "adversary"));
    CHECK(gap(tensor({4}, {whole.terms.C, whole.terms.D, whole.terms.E, whole.L.item()}),
              tensor({4}, {step["C"], step["D"], step["E"], step["L"]})) < 1e-8);
    return player == Player::actor ? whole : model.loss(tape, batch, Player::adversary);
  };
  for (int i = 0; i < 4; ++i) game.step(next_loss);
  Alfr end = reference_model(expected["end"]);
  CHECK(largest_change(model.theta(), end.theta()) < 1e-8);
  CHECK(largest_change(model.phi(), end.phi()) < 1e-8);
}

TEST_CASE("the adversary raises D and the actor lowers it, each with its own weights", "[eq6]") {
  const Examples batch = tiny_batch(Rng{2});
  Alfr before(5, tiny, Rng{2});
  before.heads.alpha = before.heads.gamma = 0;
  for (const bool adversary_moves : {true, false}) {
    Alfr model = before;
    Alternation game{model.theta(), model.phi()};
    game.actor.rate = adversary_moves ? 0 : 1e-4;
    game.adversary.rate = adversary_moves ? 1e-4 : 0;
    game.step([&](Tape& tape, Player) { return model.loss(tape, batch); });
    const double rise = on_new_tape(model, batch).terms.D - on_new_tape(before, batch).terms.D;
    CHECK((adversary_moves ? rise : -rise) > 0);
    CHECK((largest_change(model.theta(), before.theta()) == 0) == adversary_moves);
    CHECK((largest_change(model.phi(), before.phi()) == 0) != adversary_moves);
  }
}

TEST_CASE("with α = γ = 0 the encoder's gradient is proportional to β") {
  Alfr model(5, tiny, Rng{2});
  model.heads.alpha = model.heads.gamma = 0;
  const auto gradient_at = [&](Real beta) {
    model.heads.beta = beta;
    Tape tape;
    return gradient(model.loss(tape, tiny_batch(Rng{2})).L, model.theta())[0];
  };
  CHECK(gap(gradient_at(1), zeros({5, 4})) > 1e-4);
  CHECK(gap(gradient_at(2), Real{2} * gradient_at(1)) < 1e-15);
}

TEST_CASE("a row without a label trains C and D only") {
  const Alfr model(5, tiny, Rng{4});
  const Examples all = tiny_batch(Rng{4});
  Examples some = all;
  some.weight = column({1, 1, 0, 0, 0, 0});
  CHECK(gap(on_new_tape(model, some).terms.E, on_new_tape(model, all.take({0, 1})).terms.E) <
        1e-15);
  CHECK(on_new_tape(model, some).terms.C == on_new_tape(model, all).terms.C);
  CHECK(on_new_tape(model, some).terms.D == on_new_tape(model, all).terms.D);
  some.weight = zeros({6, 1});
  CHECK(on_new_tape(model, some).terms.E == 0);
}

TEST_CASE("one group only, or amounts near a million, leave every method finite") {
  Examples one_group = tiny_batch(Rng{5}), huge = one_group;
  one_group.s = full({6, 1}, 1);
  huge.x *= 1e6;
  const auto stays_finite = [&](auto options) {
    options.steps = 3;
    options.batch = 8;
    for (const Examples& rows : {one_group, huge}) {
      CHECK(xt::all(xt::isfinite(train(options, {rows, rows, Rng{5}}).censor.scores(rows.x))));
    }
  };
  stays_finite(tiny);
  stays_finite(tiny_noisy);
  stays_finite(mmd_options());
  stays_finite(LfrOptions{.prototypes = 3});
  stays_finite(LfrOptions{.prototypes = 3, .adam_defaults = true});
}

TEST_CASE("LFR's memberships are a softmax of weighted squared distances") {
  Lfr model(zeros({1, 2}), 2, Rng{0});
  model.prototypes.value = tensor({2, 2}, {0, 0, 1, 2});
  model.log_weights.value = tensor({2}, {std::log(2), std::log(0.5)});
  model.label_logits.value = column({std::log(3), -std::log(3)});
  // Row 0 is at distances 2 and 2; row 1 at 0 and 4.
  const Examples rows{tensor({2, 2}, {1, 0, 0, 0}), column({1, 1}), column({0, 1}), column({1, 1})};
  const double near = 1 / (1 + std::exp(-4)), far = 1 - near, score = 0.75 * near + 0.25 * far;
  Tape tape;
  const auto [C, E, gaps] = model.parts(tape, rows);
  CHECK(gap(C.item(), (1.25 + 5 * far * far) / 2) < 1e-14);
  CHECK(gap(E.item(), -(std::log(0.5) + std::log(score)) / 2) < 1e-14);
  CHECK(gap(gaps.value(), tensor({1, 2}, {near - 0.5, far - 0.5})) < 1e-14);
  CHECK(gap(model.censor().scores(rows.x), column({0.5, score})) < 1e-14);
}

TEST_CASE("LFR's loss agrees with central differences") {
  const Examples batch = tiny_batch(Rng{6});
  Lfr model(batch.x, 3, Rng{6});
  const auto L = [&](Tape& tape) {
    const auto [C, E, gaps] = model.parts(tape, batch);
    return C + E + sum(abs(gaps));
  };
  CHECK(gradient_error(L, model.parameters()) < 1e-7);
}

TEST_CASE("the MMD matches a sum by hand") {
  Tape tape;
  const auto k = [](double distance) { return std::exp(-distance * distance / 2); };
  const double expected = k(1) + k(2) - 2 * (k(3) + k(5) + k(2) + k(4)) / 4;
  CHECK(gap(squared_mmd(tape.constant(column({0, 1, 3, 5})), column({0, 0, 1, 1}), 1).item(),
            expected) < 1e-14);
}

TEST_CASE("the noisy code's loss agrees with central differences") {
  const Examples rows = tiny_batch(Rng{7});
  NoisyCodeOptions odds = tiny_noisy, mmd = tiny_noisy;
  odds.criterion = Criterion::odds;
  mmd.critic = Critic::mmd;
  for (const NoisyCodeOptions& options : {tiny_noisy, odds, mmd}) {
    NoisyCode model(rows, options, Rng{7});
    model.constraints.lambda.flat(0) = 0.7;
    const auto L = [&](Tape& tape) {
      Rng noise{7};
      return model.loss(tape, Player::actor, noise).L;
    };
    CHECK(gradient_error(L, model.theta()) < 1e-7);
  }
}

TEST_CASE("a multiplier rises for the group that is accepted too often", "[multipliers]") {
  const Tensor s = column({0, 0, 0, 1});
  RateConstraints constraints(make_examples(s, s, s), Criterion::parity, 8, 0);
  Tape tape;
  // Group 0 is always accepted and group 1 never, so the gaps from the rate of 3/4 are 1/4 and
  // −3/4.
  const Var logits = tape.constant(column({50, 50, 50, 50, -50, -50, -50, -50}));
  CHECK(constraints.penalty(logits).item() == 0);
  constraints.update(1);
  CHECK(gap(constraints.lambda, column({0.1 * 0.75 * 0.25, 0.1 * 0.25 * -0.75})) < 1e-15);
  CHECK(gap(constraints.penalty(logits).item(), 0.01875 * 0.25 + 0.01875 * 0.75) < 1e-15);
}

TEST_CASE("a finished noisy code decodes with the groups' shares, and adds noise only on release") {
  const Examples rows = tiny_batch(Rng{8});
  const NoisyCode model(rows, tiny_noisy, Rng{8});
  const Censor censor = model.censor();
  CHECK(gap(censor.reconstruct(tensor({1, 3}, {0.1, -0.2, 0.3})),
            nn::evaluate(model.dec, tensor({1, 5}, {0.1, -0.2, 0.3, 0.5, 0.5}))) < 1e-15);
  Rng noise{1};
  CHECK(gap(censor.release(rows.x, noise) - censor.code(rows.x), Rng{1}.normal({6, 3}, 0.1)) <
        1e-15);
}
