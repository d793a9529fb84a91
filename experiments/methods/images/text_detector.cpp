#include "methods/images/text_detector.hpp"

#include <algorithm>
#include <cmath>

#include "methods/images/stamping.hpp"
#include "nn/losses.hpp"

namespace images {

using std::size_t;

nn::Conv2d he_conv(size_t channels, size_t filters, size_t dilation, Rng& rng) {
  nn::Conv2d layer(channels, filters, 3, rng, {.padding = dilation, .dilation = dilation});
  layer.weight.value *= std::sqrt(Real{6});
  return layer;
}

// [detector]
TextDetector::TextDetector(Rng rng)
    : strokes(he_conv(3, 12, 1, rng)),
      letters(he_conv(12, 16, 1, rng)),
      words{{he_conv(16, 24, 1, rng), he_conv(24, 24, 2, rng), he_conv(24, 24, 4, rng),
             nn::Conv2d(24, 1, 1, rng)}} {}

Var TextDetector::operator()(Var pictures) const {
  const Var half = relu(max_pool2d(strokes(pictures), 2));
  return words(relu(max_pool2d(letters(half), 2)));
}
// [/detector]

Parameters TextDetector::parameters() {
  return nn::join({strokes.parameters(), letters.parameters(), words.parameters()});
}

static int cells_in(int pixels) { return (pixels + cell_side - 1) / cell_side; }

// A tile at a time, so that a large photograph needs little memory. Tiles overlap by as far as the
// network can see, so the seams change nothing.
Tensor TextDetector::chances(const Colour& picture) const {
  constexpr int tile = 128, reach = 8;  // In cells.
  const Box all{0, 0, cells_in(picture.frame().height), cells_in(picture.frame().width)};
  Tensor found = Tensor::from_shape({size_t(all.height), size_t(all.width)});
  for (int top = 0; top < all.height; top += tile) {
    for (int left = 0; left < all.width; left += tile) {
      const Box part = overlap({top, left, tile, tile}, all);
      const Box view = overlap(part.grown(reach, reach), all);
      Tape tape;
      const Var pixels = tape.constant(as_colour_tensor({picture.crop(view.scaled(cell_side))}));
      const Tensor& seen = sigmoid((*this)(pixels)).value();
      for (int y = part.top; y < part.bottom(); ++y)
        for (int x = part.left; x < part.right(); ++x)
          found(y, x) = seen(0, 0, y - view.top, x - view.left);
    }
  }
  return found;
}

Tensor cell_targets(const std::vector<std::vector<Box>>& boxes, int side) {
  const size_t cells = side / cell_side;
  Tensor targets = autodiff::zeros({boxes.size(), 1, cells, cells});
  for (size_t n = 0; n < boxes.size(); ++n) {
    for (const Box& line : boxes[n]) {
      // Small print would fill no cell, and so could never score as highly as large.
      constexpr int least_height = 14;
      const Box box = line.grown(std::max(least_height + 1 - line.height, 0) / 2, 0);
      for (size_t i = 0; i < cells * cells; ++i) {
        const Box cell = Box{int(i / cells), int(i % cells), 1, 1}.scaled(cell_side);
        targets.flat(n * cells * cells + i) += Real(overlap(box, cell).area()) / cell.area();
      }
    }
  }
  return xt::minimum(targets, Real{1});
}

// [detector-training]
void learn(TextDetector& detector, optim::Adam& adam, Tensor pictures, const Tensor& targets) {
  Tape tape;
  const Var logits = detector(tape.constant(std::move(pictures)));
  // Nearly every cell is easy background, so one that it gets wrong counts up to four times.
  const Tensor weights = Real{1} + Real{3} * xt::abs(sigmoid(logits).value() - targets);
  const Var loss = nn::log_loss(logits, targets, weights);
  adam.descend(detector.parameters(), gradient(loss, detector.parameters()));
}

TextDetector train_text_detector(const Scenes& clean, const Pictures& stencils, size_t steps,
                                 const Rng& rng, const Tick& tick) {
  constexpr int side = 96, batch = 8;
  TextDetector detector(rng.stream("weights"));
  Rng examples = rng.stream("examples");
  optim::Adam adam;
  adam.beta2 = 0.99;
  for (size_t step = 0; step < steps; ++step, tick()) {
    Scenes pictures;
    std::vector<std::vector<Box>> boxes;
    for (int i = 0; i < batch; ++i) {
      const Colour& scene = clean[examples.below(clean.size())];
      Stamped example = training_example(scene, stencils, side, examples);
      pictures.push_back(std::move(example.picture));
      boxes.push_back(example.boxes);
    }
    adam.rate = 0.007 * warm_then_cool(step, steps);
    learn(detector, adam, as_colour_tensor(pictures), cell_targets(boxes, side));
  }
  return detector;
}
// [/detector-training]

}  // namespace images
