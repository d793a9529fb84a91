#include "tools/pictures/trial.hpp"

#include <set>

#include "harness/testing.hpp"

using namespace testing;
using namespace anonymize;
using images::Gray;

TEST_CASE("a label is gone with 98% of its ink, and damage is counted away from it") {
  const Labelled labelled{images::Colour(Gray(30, 100)), images::TurnedBox::level({0, 0, 1, 50}),
                          autodiff::range(0, 50)};
  LabelTrial trial{};
  trial.score(labelled, images::mask_of({{0, 1, 13, 61}}, 30, 100));
  CHECK(Indices{trial.gone.hits, trial.damage.hits, trial.damage.rows} ==
        Indices{1, 0, 3000 - 13 * 62});
  trial.score(labelled, images::mask_of({{0, 2, 14, 60}}, 30, 100));
  CHECK(Indices{trial.gone.hits, trial.gone.rows, trial.damage.hits} == Indices{1, 2, 60});
}

TEST_CASE("a label of any layout has its ink in its box") {
  Rng rng{2};
  const images::Colour scene(Gray(150, 150));
  for (const Layout layout : {Layout::sideways, Layout::turned, Layout::edge, Layout::stacked}) {
    const LabelTrial trial{{12, 20}, {100, 256}, layout};
    const Labelled labelled = trial.label(scene, held_out_typefaces(), rng).value();
    const Gray box = mask_of(images::TurnedBoxes{labelled.box.grown(1, 1)}, scene.frame());
    CHECK(std::ranges::all_of(labelled.ink,
                              [&](std::size_t place) { return box.pixels[place] != 0; }));
  }
}

TEST_CASE("a trial's labels have the contrast that it names, in a font that training never sees") {
  const Typefaces unseen = held_out_typefaces();
  std::set<std::string> names;
  for (const Typefaces& typefaces : {unseen, training_typefaces()})
    for (const Typeface& typeface : typefaces) CHECK(names.insert(typeface.name).second);

  Rng rng{1};
  const LabelTrial trial{{32, 64}, {50, 100}};
  for (int i = 0; i < 10; ++i) {
    const Gray after =
        trial.label(images::Colour(Gray(80, 400, 0)), unseen, rng).value().picture.brightness();
    CHECK(std::ranges::max(after.pixels) >= 50);
    CHECK(std::ranges::max(after.pixels) < 110);
  }
  CHECK(!trial.label(images::Colour(Gray(5, 5)), unseen, rng));
}
