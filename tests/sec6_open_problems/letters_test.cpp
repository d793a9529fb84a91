#include "sec6_open_problems/letters/letters.hpp"

#include "beyond/text_audit/text_audit.hpp"
#include "book/lesson.hpp"
#include "datasets/generated/faces.hpp"

using namespace testing;
using namespace images;
using namespace letters;

namespace {

// Whatever it is shown, it gives every letter this chance.
LetterAdversary sure_of(double chance) {
  LetterAdversary adversary(Rng{0});
  adversary.letters.weight.value.fill(0);
  adversary.letters.bias.value.fill(std::log(chance / (1 - chance)));
  return adversary;
}

// Three letters, each a random pattern of blocks. No font has them, so no method can stamp them.
Gray in_an_invented_script(const std::string& name) {
  Gray stencil(8, 30);
  for (int i = 0; i < 3; ++i) {
    Rng pattern(name[i]);
    for (int k = 0; k < 16; ++k)
      stencil.fill({k / 4 * 2, 10 * i + k % 4 * 2, 2, 2}, pattern.below(2));
  }
  return stencil;
}

}  // namespace

TEST_CASE("a bag says which letters a name has, and not where or how often") {
  const Tensor bags = bags_of({"Allen", "Nella", "O'Z"});
  const Tensor allen = autodiff::take_rows(bags, {0});
  CHECK(gap(allen, autodiff::take_rows(bags, {1})) == 0);
  CHECK(allen(0, 0) + allen(0, 4) + allen(0, 11) + allen(0, 13) == 4);
  CHECK(bags(2, 14) + bags(2, 25) == 2);
  CHECK(xt::sum(bags)() == 10);
}

TEST_CASE("the adversary sees the same in a mark wherever it is", "[letter-adversary]") {
  LetterAdversary adversary(Rng{1});
  Tensor x = zeros({3, 1, 48, 48});
  x(0, 0, 16, 17) = x(1, 0, 28, 25) = 5;
  const Tensor logits = nn::evaluate(adversary, x);
  const auto row = [&](std::size_t i) { return autodiff::take_rows(logits, {i}); };
  CHECK(gap(row(0), row(1)) < 1e-5);
  CHECK(gap(row(0), row(2)) > 0.1);
}

TEST_CASE("a cell fades by its cover, which collects the gradient of all its pixels") {
  Tape tape;
  Parameter cover{tensor({2, 1, 1, 2}, {0, 0.25, 1, 0.5})};
  const Var R = covered(tape.constant(full({2, 1, 4, 8}, 2)), tape.read(cover));
  const Tensor& x = R.value();
  CHECK(std::vector{x(0, 0, 3, 3), x(0, 0, 0, 4), x(1, 0, 0, 0), x(1, 0, 3, 7)} ==
        std::vector<Real>{2, 1.5, 0, 1});
  CHECK(gap(gradient(sum(R), {&cover})[0], full({2, 1, 1, 2}, -32)) == 0);
}

TEST_CASE("the two losses have the values worked out by hand", "[blurrer-loss][gate-loss]") {
  Tape tape;
  const Var x = tape.constant(zeros({1, 1, 8, 8}));
  const Tensor bag = bags_of({"Allen"});
  const LetterAdversary adversary = sure_of(0.2);
  Blurrer blurrer(Rng{0});
  blurrer.change.layers.back().bias.value.fill(0.5);
  CHECK(gap(blurrer_loss(x, bag, blurrer, adversary).item(),
            0.25 + 0.3 * (4 * std::log(0.2) + 22 * std::log(0.8)) / 26) < 1e-5);
  Gate gate(Rng{0});
  for (Parameter* p : gate.parameters()) p->value.fill(0);
  CHECK(gap(gate_loss(x, bag, gate, adversary).item(), 4 * 0.5 - std::log(0.8)) < 1e-5);
}

TEST_CASE("against a sure adversary, only the gate's loss has a slope") {
  LetterAdversary adversary = sure_of(0.99);
  Tape tape;
  const Var x = tape.constant(zeros({1, 1, 8, 8}));
  const Blurrer blurrer(Rng{0});
  const Gate gate(Rng{0});
  const auto slope = [&](Var loss) { return gradient(loss, {&adversary.letters.bias})[0](0); };
  Lesson("13-open-problems")
      .says("the first slope is @ and the second is @.",
            {slope(blurrer_loss(x, bags_of({"a"}), blurrer, adversary)) * 26 / 0.3,
             slope(gate_loss(x, bags_of({"a"}), gate, adversary))});
}

// Training takes a `Named`, and this stops compiling if that ever holds more than these two.
static_assert([](const auto& named) {
  [[maybe_unused]] const auto& [pictures, names] = named;
  return true;
}(Named{}));

TEST_CASE("the names alone teach the gate where an unknown script is", "[.thorough][named]") {
  Rng rng{0};
  std::vector<std::string> names(12);
  Pictures stencils, faces;
  for (std::string& name : names) {
    while (name.size() < 3) name += char('a' + rng.below(8));
    stencils.push_back(in_an_invented_script(name));
  }
  for (const Gray& face : generated_faces(800, rng)) faces.push_back(face.crop({24, 12, 48, 56}));
  const Pictures twins(faces.begin() + 600, faces.end());
  const Marked train = with_names({faces.begin(), faces.begin() + 600}, stencils, Rng{1});
  const Marked test = with_names(twins, stencils, Rng{2});
  const auto score = [&](const Remover& remove) {
    const Marked shown{censored(remove, test.pictures), test.names, test.boxes};
    const Marked seen{censored(remove, train.pictures), train.names, train.boxes};
    return std::pair(read_names(seen, shown, names.size(), 150, Rng{3}),
                     mse(shown.pictures, twins));
  };
  const auto inpainter_told = [&](const Indices& told) {
    Named named{train.pictures, {}};
    for (const std::size_t name : told) named.names.push_back(names[name]);
    const Tick tick = [] {};
    return train_gated_inpainter(named, train_adversary(named, 500, Rng{4}, tick), 200, Rng{5},
                                 tick);
  };
  const auto [read_before, error_before] = score([](const Tensor& x) { return x; });
  const auto [read_after, error_after] = score(inpainter_told(train.names));
  CHECK(read_before > 0.95);
  CHECK(read_after < 0.3);
  CHECK(error_after < 0.6 * error_before);
  // With names that say nothing of their pictures, it has no other way to find the text.
  CHECK(score(inpainter_told(rng.sample(600, names.size()))).first > 0.8);
}
