#include "beyond/text_detector/eraser.hpp"
#include "beyond/text_detector/stamping.hpp"
#include "beyond/text_detector/views.hpp"
#include "harness/testing.hpp"
#include "nn/losses.hpp"

using namespace testing;
using namespace images;

namespace {

Colour confetti(int height, int width, Rng& rng) {
  Colour picture(Gray(height, width));
  for (Gray& plane : picture.planes)
    for (std::uint8_t& level : plane.pixels) level = rng.below(256);
  return picture;
}

// It gives every cell the same chance.
TextDetector sure_of(double chance) {
  TextDetector detector(Rng{0});
  for (Parameter* p : detector.parameters()) p->value.fill(0);
  detector.words.layers.back().bias.value.fill(std::log(chance / (1 - chance)));
  return detector;
}

constexpr double threshold = 0.8;
const Box page{0, 0, 400, 400};

// A level line in the middle of the page, as the view of that number saw it.
Candidate candidate(double score, double height, double width, int view = 0, int halvings = 0) {
  return {{{200, 200}, height, width}, score, view, halvings, double(cell_side << halvings)};
}

std::size_t lines_erased(const Candidates& all) { return judge(all, page, threshold).text.size(); }
std::size_t lines_doubted(const Candidates& all) {
  return judge(all, page, threshold).doubts.size();
}

}  // namespace

TEST_CASE("the detector's gradient agrees with central differences") {
  Rng rng{1};
  TextDetector detector(rng);
  const Tensor x = rng.normal({1, 3, 8, 12}), targets = tensor({1, 1, 2, 3}, {0, 1, 0.5, 0, 0, 1});
  const auto loss = [&](Tape& tape) { return nn::log_loss(detector(tape.constant(x)), targets); };
  CHECK(gradient_error(loss, {&detector.strokes.bias, &detector.words.layers[2].bias}) < 1e-7);
}

TEST_CASE("tiles give the chances that one pass over the whole view would") {
  Rng rng{2};
  const TextDetector detector(rng);
  for (const Colour& picture : {confetti(8, 560, rng), confetti(560, 8, rng)}) {
    Tape tape;
    const Colour bordered = cut_out(picture, TurnedBox::level(picture.frame().grown(8, 8)), 1);
    Tensor whole = sigmoid(detector(tape.constant(as_colour_tensor({bordered})))).value();
    whole.reshape({whole.shape(2), whole.shape(3)});
    CHECK(gap(View(picture, 0, 1).chances({detector}, {picture.frame()}), whole) < 1e-12);
  }
}

TEST_CASE("a quarter turn moves pixels and changes none") {
  Gray stencil(2, 3);
  stencil.pixels = {1, 2, 3, 4, 5, 6};
  CHECK(turned(stencil, 90).pixels == std::vector<std::uint8_t>{4, 1, 5, 2, 6, 3});
  CHECK(turned(stencil, 180).pixels == std::vector<std::uint8_t>{6, 5, 4, 3, 2, 1});
}

TEST_CASE("what is painted in a turned box is what is cut out of it") {
  Rng rng{4};
  for (int trial = 0; trial < 20; ++trial) {
    const TurnedBox box{{rng.uniform(40, 60), rng.uniform(40, 60)},
                        rng.uniform(10, 20),
                        rng.uniform(30, 60),
                        rng.uniform(0, 360)};
    const Gray mask = mask_of(TurnedBoxes{box}, {0, 0, 100, 100});
    CHECK(std::abs(std::ranges::count(mask.pixels, 255) / (box.height * box.width) - 1) < 0.1);
    CHECK(std::ranges::min(cut_out(mask, box.grown(-2, -2), 1.5, 0).pixels) == 255);
    const TurnedBox again = enclosing(box.corners(), box.degrees);
    CHECK(gap(again.height, box.height) + gap(again.centre.x, box.centre.x) < 1e-9);
  }
}

TEST_CASE("a cell's target is the share of it that lies in a line's box") {
  CHECK(gap(cell_targets({mask_of({{2, 3, 6, 5}}, 8, 12)}),
            tensor({1, 1, 2, 3}, {0.125, 0.5, 0, 0.25, 1, 0})) < 1.0 / 255);
}

TEST_CASE("likely cells join across a space, and not across a blank row") {
  Tensor chances = zeros({4, 12});
  chances(0, 0) = 0.6, chances(0, 3) = 0.9, chances(1, 4) = 0.8;
  chances(0, 8) = 0.7, chances(3, 4) = 0.7, chances(2, 4) = 0.5;
  const std::vector<CellGroup> lines = group_cells(chances, 0.5);
  REQUIRE(lines.size() == 3);
  CHECK(lines[0].chances.size() == 3);
  CHECK(gap(lines[0].score(2), 0.85) < 1e-15);
  CHECK(gap(lines[0].score(4), 2.3 / 4) < 1e-15);
}

TEST_CASE("a level line gets a level box, and a leaning line one that leans with it") {
  Tensor level = zeros({12, 30}), leaning = level;
  for (std::size_t x = 0; x < 30; ++x) {
    level(4, x) = level(5, x) = 0.9;
    leaning(x / 3, x) = leaning(x / 3 + 1, x) = 0.9;
  }
  const TurnedBox flat = smallest_box(group_cells(level, 0.5).at(0));
  CHECK(std::vector{flat.centre.y, flat.centre.x, flat.height, flat.width, flat.degrees} ==
        std::vector<double>{5, 15, 2, 30, 0});
  const TurnedBox sloping = smallest_box(group_cells(leaning, 0.5).at(0));
  CHECK(std::abs(sloping.degrees - 18.4) < 1);
  CHECK(sloping.height < 3);
}

TEST_CASE("a turned box holds the points along its own axis") {
  const TurnedBox box{{50, 50}, 10, 60, 45};
  CHECK(box.holds({70, 70}));
  CHECK(!box.holds({30, 70}));
  CHECK(!box.holds({75, 75}));
  CHECK(!box.holds({50, 500}));
}

TEST_CASE("a search finds what its detector is sure of, and passes over what it is not") {
  const Colour strip(Gray(16, 60));
  const auto look = [&](double chance) {
    return find_text({sure_of(chance)}, strip, {threshold, 4}, {strip.frame()});
  };
  CHECK(!look(0.9).text.empty());
  CHECK(look(0.45).text.empty());
  CHECK(!look(0.45).doubts.empty());
  CHECK(look(0.3).doubts.empty());
}

TEST_CASE("a line above the threshold is text, and one a little below is in doubt") {
  CHECK(lines_erased({candidate(0.81, 24, 100)}) == 1);
  CHECK(lines_erased({candidate(0.79, 24, 100)}) == 0);
  CHECK(lines_doubted({candidate(0.79, 24, 100)}) == 1);
  CHECK(lines_doubted({candidate(0.75, 24, 100)}) == 0);
}

TEST_CASE("short lines and small print need less evidence, and halved views need more") {
  CHECK(lines_erased({candidate(0.75, 24, 30)}) == 1);
  CHECK(lines_erased({candidate(0.7, 16, 100)}) == 1);
  CHECK(lines_erased({candidate(0.7, 16, 40)}) == 0);
  CHECK(lines_erased({candidate(0.9, 40, 200, 0, 1)}) == 0);
  CHECK(lines_doubted({candidate(0.9, 40, 200, 0, 1)}) == 1);
  CHECK(lines_erased({candidate(0.99, 80, 300, 0, 3)}) == 1);
}

TEST_CASE("a second opinion counts if it is of that place, from another view of a like scale") {
  const Candidate faint = candidate(0.7, 24, 100);
  CHECK(lines_erased({faint, candidate(0.6, 24, 90, 1)}) == 1);
  CHECK(lines_erased({faint, candidate(0.6, 32, 120, 1, 1)}) == 1);
  CHECK(lines_erased({faint, candidate(0.6, 32, 120, 1, 2)}) == 0);
  CHECK(lines_erased({faint, candidate(0.6, 24, 90, faint.view)}) == 0);
  Candidate elsewhere = candidate(0.6, 24, 90, 1);
  elsewhere.box.centre.y = 100;
  CHECK(lines_erased({faint, elsewhere}) == 0);
}

TEST_CASE("a worse box round a line gains nothing from the better one, unless that is a scrap") {
  const Candidate rough = candidate(0.7, 60, 110);
  const Detections beside_line = judge({rough, candidate(0.9, 24, 100, 1)}, page, threshold);
  REQUIRE(beside_line.text.size() == 1);
  CHECK(beside_line.text[0].height < rough.box.height);
  const Detections beside_scrap = judge({rough, candidate(0.9, 24, 20, 1)}, page, threshold);
  REQUIRE(beside_scrap.text.size() == 1);
  CHECK(beside_scrap.text[0].width > rough.box.width);
}

TEST_CASE("a coarse box is dropped if finer views had its line, but not if they had only scraps") {
  const Candidate fine = candidate(0.9, 24, 100);
  CHECK(lines_erased({fine, candidate(0.9, 24, 90, 1)}) == 1);
  CHECK(lines_erased({fine, candidate(0.99, 48, 160, 1, 1)}) == 1);
  CHECK(lines_erased({fine, candidate(0.99, 64, 160, 1, 1)}) == 2);
}

TEST_CASE("an ensemble gives the mean of its detectors' chances") {
  const Tensor chances = mean_chances({sure_of(0.2), sure_of(0.9)}, zeros({1, 3, 8, 12}));
  CHECK(gap(chances, full({1, 1, 2, 3}, 0.55)) < 1e-12);
}

TEST_CASE("a faint line is in doubt if enough views agree on it") {
  Candidates faint{candidate(0.5, 24, 100, 0), candidate(0.5, 24, 100, 1),
                   candidate(0.5, 24, 100, 2)};
  CHECK(lines_doubted(faint) == 0);
  faint.push_back(candidate(0.5, 24, 100, 3));
  CHECK(lines_doubted(faint) > 0);
  CHECK(lines_erased(faint) == 0);
}

TEST_CASE("a second look passes over the edge of a fill, but keeps an earlier doubt there") {
  const Box frame{0, 0, 100, 120};
  const TurnedBox erased = TurnedBox::level({20, 10, 20, 100});
  const TurnedBox beside = TurnedBox::level({42, 10, 14, 90}),
                  far = TurnedBox::level({80, 10, 14, 90});
  const Detections left = still_in_doubt({{erased}, {}}, {beside, far}, frame);
  REQUIRE(left.text.size() == 1);
  CHECK(left.text[0].centre.y == far.centre.y);
  CHECK(still_in_doubt({{erased}, {beside}}, {}, frame).doubts.size() == 1);
  CHECK(still_in_doubt({{erased}, {erased.grown(-2, -2)}}, {}, frame).doubts.empty());
}

TEST_CASE("a fill owes nothing to what was in the boxes, and changes nothing outside them") {
  Rng rng{3};
  const Filler filler(rng);
  for (int trial = 0; trial < 8; ++trial) {
    const Colour picture = confetti(61, 47, rng);
    Colour other = picture;
    TurnedBoxes boxes(3);
    for (TurnedBox& box : boxes) {
      box = {{rng.uniform(0, 61), rng.uniform(0, 47)},
             rng.uniform(1, 40),
             rng.uniform(1, 20),
             rng.uniform(0, 180)};
      for (Gray& plane : other.planes) paint(plane, box, rng.below(256));
    }
    Colour result = filled(filler, picture, boxes);
    const Tensor seen = as_colour_tensor({result});
    CHECK(gap(as_colour_tensor({filled(filler, other, boxes)}), seen) == 0);
    for (const TurnedBox& box : boxes) {
      for (Gray& plane : result.planes) paint(plane, box, 0);
      for (Gray& plane : other.planes) paint(plane, box, 0);
    }
    CHECK(gap(as_colour_tensor({result}), as_colour_tensor({other})) == 0);
  }
}

TEST_CASE("a label is blended by its cover, and its contrast is that of its faintest part") {
  Gray stencil(1, 3, 255), ground(1, 3, 100);
  stencil.at(0, 2) = 51, ground.at(0, 1) = 180;
  Colour scene(ground);
  const Label label{stencil, 0, 0, {200, 100, 150}};
  CHECK(label.inked(scene.frame()) == Indices{0, 1});
  CHECK(label.contrast(scene, 0) == 80);
  CHECK(label.contrast(scene, 0.5) == 100);
  label.stamp(scene);
  CHECK(scene.planes[0].pixels == std::vector<std::uint8_t>{200, 200, 120});
}

TEST_CASE("some examples show the gray beyond a picture's edge, with no line beside it") {
  Rng rng{5};
  const Colour black(Gray(32, 32));
  const Pictures no_letters{Gray(0, 0)};
  const auto is_beyond = [](std::uint8_t level) { return level == middle_gray; };
  int edges = 0;
  for (int trial = 0; trial < 200; ++trial) {
    const Gray seen = training_example(black, no_letters, rng).picture.planes[1];
    if (std::ranges::count_if(seen.pixels, is_beyond) > 100) ++edges;
  }
  CHECK(edges > 20);  // Gray strips alone would make under 10.
}

TEST_CASE("halving takes means, and a pyramid stops at 80 pixels") {
  Gray row(1, 3);
  row.pixels = {10, 20, 40};
  CHECK(halved(row).pixels == std::vector<std::uint8_t>{15, 40});
  CHECK(pyramid(Colour(Gray(2, 159))).size() == 1);
  CHECK(pyramid(Colour(Gray(2, 801))).back().frame().width == 101);
}
