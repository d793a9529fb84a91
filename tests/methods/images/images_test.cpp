#include "beyond/inpainting/anonymizer.hpp"
#include "beyond/inpainting/median.hpp"
#include "beyond/inpainting/tint.hpp"
#include "beyond/text_audit/text_audit.hpp"
#include "beyond/text_detector/crops.hpp"
#include "harness/testing.hpp"
#include "methods/images/censoring.hpp"

using namespace testing;
using namespace images;

static Gray speckled(int height, int width, Rng& rng) {
  Gray picture(height, width);
  for (std::uint8_t& level : picture.pixels) level = rng.below(200);
  return picture;
}

TEST_CASE("for a fixed mask, the strong output does not depend on the pixels under it") {
  Rng rng{1};
  const Filler filler(rng);
  for (int trial = 0; trial < 4; ++trial) {
    const Gray mask =
        mask_of({{int(rng.below(20)), int(150 + rng.below(9)), 15, 20}, {0, 0, 5, 10}}, 33, 171);
    const Tensor picture = as_tensor({speckled(33, 171, rng)});
    Tensor other = picture;
    for (std::size_t i = 0; i < other.size(); ++i) {
      if (mask.pixels[i] != 0) other.flat(i) = trial == 0 ? NAN : rng.normal();
    }
    const Tensor filled = filler(picture, mask);
    CHECK(gap(filler(other, mask), filled) == 0);

    // Tiles give what one pass over the whole picture would, and unmasked pixels are untouched.
    const Tensor masked = (as_tensor({mask}) + 1) / 2;
    Tape tape;
    CHECK(gap(filled, masked * filler.guess(tape, picture, masked).value() +
                          (1 - masked) * picture) < 1e-12);
  }
}

TEST_CASE("colour bleeds into a hole from its edges alone") {
  const Tensor row = tensor({1, 1, 1, 7}, {2, NAN, 9, 9, 9, NAN, 4});
  CHECK(gap(inpaint(row, mask_of({{0, 1, 1, 5}}, 1, 7)),
            tensor({1, 1, 1, 7}, {2, 2, 2, 3, 4, 4, 4})) == 0);
  CHECK(gap(inpaint(row, Gray(1, 7, 255)), zeros({1, 1, 1, 7})) == 0);
}

TEST_CASE("groups of three touching cells become boxes, and smaller ones are dropped") {
  const std::vector<Box> boxes = text_boxes({{1, 1}, {2, 2}, {1, 3}, {9, 9}, {9, 10}});
  REQUIRE(boxes.size() == 1);
  CHECK(std::vector{boxes[0].top, boxes[0].left, boxes[0].height, boxes[0].width} ==
        std::vector{5, 5, 10, 15});
}

TEST_CASE("a painter changes flagged patches only, the same in training and in use") {
  Rng rng{2};
  const Tensor x = as_tensor({speckled(10, 15, rng)});
  const PatchAutoencoder patch(rng);
  const ConvAutoencoder conv(rng);
  const Tensor patches = rng.normal({3, 25});
  CHECK(gap(nn::evaluate(patch, patches), nn::evaluate(patch.network, patches)) == 0);
  for (const Painter& painter : {Painter(patch), Painter(conv)}) {
    const Tensor painted = painter(x, {{1, 2}});
    for (std::size_t i = 0; i < x.size(); ++i) {
      CHECK((painted.flat(i) != x.flat(i)) == (i / 15 >= 5 && i % 15 >= 10));
    }
    Tape tape;
    CHECK(gap(painter(tape, x, {{1, 2}}).value(), painted) < 1e-14);
    CHECK(gap(painter(tape, x, {}).value(), x) == 0);
  }
}

TEST_CASE("the median removes a speck from a patch that hangs over the edge") {
  Gray picture(7, 8, 100);
  picture.at(5, 6) = 255;
  const MedianFilter median;
  CHECK(as_gray(Painter(median)(as_tensor({picture}), {{1, 1}})).pixels == Gray(7, 8, 100).pixels);
}

TEST_CASE("the image loss has C per pixel, and agrees with central differences") {
  Rng rng{3};
  ConvAutoencoder autoencoder(rng);
  Adversary adversary(rng);
  const Batch batch{rng.normal({1, 1, 100, 80}), column({1}), {{3, 4}}};
  const auto L = [&](Tape& tape) { return image_loss(tape, autoencoder, adversary, batch).L; };
  CHECK(gradient_error(L, {&autoencoder.network.layers[0].bias, &adversary.conv2.bias}) < 1e-7);

  // A painter that adds 2 to one patch, against an adversary that always says fifty-fifty.
  for (Parameter* p : nn::join({autoencoder.parameters(), adversary.parameters()})) {
    p->value.fill(0);
  }
  autoencoder.network.layers.back().bias.value.fill(2);
  Tape tape;
  CHECK(gap(L(tape).item(), 25 * 4 / 8000.0 - 10 * std::log(2)) < 1e-13);
}

TEST_CASE("the corpus holds out 200 and 49 pairs, and trains on no pair") {
  Pictures faces(1249, Gray(4, 4));
  for (std::size_t i = 0; i < faces.size(); ++i) faces[i].fill({0, 0, 4, 4}, i % 250);
  const Corpus corpus = make_corpus(faces, {Gray(1, 2, 1)}, Rng{4});
  CHECK(Indices{corpus.train_marked.pictures.size(), corpus.train_clean.size(),
                corpus.validation.clean.size(),
                corpus.test.clean.size()} == Indices{500, 500, 200, 49});
  Indices uses(250);
  for (const Pictures* pile : {&corpus.train_marked.pictures, &corpus.train_clean}) {
    for (const Gray& picture : *pile) ++uses.at(std::ranges::min(picture.pixels));
  }
  CHECK(uses == Indices(250, 4));
}

TEST_CASE("errors match a count by hand") {
  const Corpus corpus = make_corpus(Pictures(8, Gray(4, 4, 51)), {Gray(1, 2, 1)}, Rng{5});
  const Errors e = errors([](const Tensor& x) { return x; }, corpus.test);
  CHECK(gap(e.text_mse, 0.64) < 1e-14);
  CHECK(gap(e.mse, 0.08) < 1e-14);
  CHECK(e.clean_mse == 0);
}

TEST_CASE("pictures of any size give crops of one size") {
  Rng rng{6};
  const Pictures crops = random_crops({speckled(1, 1, rng), speckled(400, 300, rng)}, 3, rng);
  CHECK(as_tensor(crops).shape() == Shape{4, 1, 100, 80});
}
