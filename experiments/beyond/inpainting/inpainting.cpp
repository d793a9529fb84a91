#include "beyond/inpainting/inpainting.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <set>

namespace images {

using std::size_t;

std::vector<Box> text_boxes(const Cells& cells) {
  std::set<std::pair<int, int>> unvisited;
  for (const Cell& cell : cells) unvisited.emplace(cell.row, cell.column);
  std::vector<Box> boxes;
  while (!unvisited.empty()) {
    std::vector group{unvisited.extract(unvisited.begin()).value()};
    Box box;
    for (size_t i = 0; i < group.size(); ++i) {
      const auto [row, column] = group[i];
      box = enclosing(box, Cell{row, column}.box());
      for (int y = row - 1; y <= row + 1; ++y)
        for (int x = column - 1; x <= column + 1; ++x)
          if (unvisited.erase({y, x}) > 0) group.emplace_back(y, x);
    }
    constexpr size_t least_patches = 3;  // Fewer are a false alarm: no name is so short.
    if (group.size() >= least_patches) boxes.push_back(box);
  }
  return boxes;
}

Gray mask_of(const std::vector<Box>& boxes, int height, int width) {
  Gray mask(height, width);
  for (const Box& box : boxes) mask.fill(box, 255);
  return mask;
}

// They widen until the filler sees across a line of text, then narrow again for the detail.
constexpr std::array<size_t, 6> dilations{1, 2, 4, 4, 2, 1};
// Each 3 × 3 layer adds its dilation.
const int Filler::reach = std::accumulate(dilations.begin(), dilations.end(), size_t{0});

Filler::Filler(Rng rng) {
  for (size_t i = 0; i < dilations.size(); ++i) {
    network.layers.emplace_back(i == 0 ? 2 : 16, i + 1 == dilations.size() ? 1 : 16, 3, rng,
                                autodiff::Spacing{dilations[i], dilations[i]});
  }
}

// The network's two channels are the erased picture and the mask. The ink never reaches it.
Var Filler::guess(Tape& tape, const Tensor& pictures, const Tensor& masks) const {
  const size_t area = pictures.shape(2) * pictures.shape(3);
  Tensor seen = Tensor::from_shape({pictures.shape(0), 2, pictures.shape(2), pictures.shape(3)});
  for (size_t i = 0; i < pictures.size(); ++i) {
    const size_t place = i + i / area * area;
    seen.flat(place) = masks.flat(i) == 1 ? 0 : pictures.flat(i);
    seen.flat(place + area) = masks.flat(i);
  }
  return network(tape.constant(std::move(seen)));
}

static Tensor as_masks(const Pictures& masks) { return xt::cast<Real>(as_tensor(masks) > Real{0}); }

static Box masked_part(const Gray& mask, const Box& tile) {
  Box part;
  for (int y = tile.top; y < tile.bottom(); ++y)
    for (int x = tile.left; x < tile.right(); ++x)
      if (mask.at(y, x) != 0) part = enclosing(part, {y, x, 1, 1});
  return part;
}

// A tile at a time, and only near the mask, so that a large photograph needs little memory.
Tensor Filler::operator()(const Tensor& picture, const Gray& mask) const {
  constexpr int tile = 160;
  Tensor filled = picture;
  for (int top = 0; top < mask.height; top += tile) {
    for (int left = 0; left < mask.width; left += tile) {
      const Box hole = masked_part(mask, overlap({top, left, tile, tile}, mask.frame()));
      if (hole.height == 0) continue;
      const Box view = overlap(hole.grown(reach, reach), mask.frame());
      Tensor part = Tensor::from_shape({1, 1, size_t(view.height), size_t(view.width)});
      for (int y = 0; y < view.height; ++y) {
        std::copy_n(&picture(0, 0, view.top + y, view.left), view.width, &part(0, 0, y, 0));
      }
      Tape tape;
      const Var output = guess(tape, part, as_masks({mask.crop(view)}));
      const Tensor& guessed = output.value();
      for (int y = hole.top; y < hole.bottom(); ++y)
        for (int x = hole.left; x < hole.right(); ++x)
          if (mask.at(y, x) != 0) filled(0, 0, y, x) = guessed(0, 0, y - view.top, x - view.left);
    }
  }
  return filled;
}

static std::vector<std::vector<Box>> borrowed_boxes(const Unpaired& unpaired) {
  std::vector<std::vector<Box>> all;
  for (const Cells& cells : unpaired.text_cells) {
    if (std::vector<Box> boxes = text_boxes(cells); !boxes.empty()) all.push_back(std::move(boxes));
  }
  if (all.empty()) all.push_back({{40, 15, 15, 50}});  // No text was found; any hole will teach.
  return all;
}

static Filler learn_to_fill(const Pictures& clean, const std::vector<std::vector<Box>>& borrowed,
                            size_t steps, const Rng& rng, const Tick& tick) {
  constexpr int strip_height = 32;  // A line of text, and enough round it to guess from.
  constexpr int batch = 8;
  Filler filler(rng.stream("weights"));
  Rng batches = rng.stream("batches");
  optim::Adam adam;
  for (size_t step = 0; step < steps; ++step) {
    Pictures strips, holes;
    for (int i = 0; i < batch; ++i) {
      const std::vector<Box>& boxes = borrowed[batches.below(borrowed.size())];
      const Box& box = boxes[batches.below(boxes.size())];
      const int top =
          std::clamp(box.top + (box.height - strip_height) / 2, 0, face_height - strip_height);
      const Box strip{top, 0, strip_height, face_width};
      strips.push_back(clean[batches.below(clean.size())].crop(strip));
      holes.push_back(mask_of(boxes, face_height, face_width).crop(strip));
    }
    // [fill-loss]
    Tape tape;
    const Var x = tape.constant(as_tensor(strips));
    const Var masks = tape.constant(as_masks(holes));
    const Var loss =
        sum(masks * square(filler.guess(tape, x.value(), masks.value()) - x)) / sum(masks);
    // [/fill-loss]
    adam.rate = 0.003 * warm_then_cool(step, steps);
    adam.descend(filler.parameters(), gradient(loss, filler.parameters()));
    tick();
  }
  return filler;
}

Filler train_filler(const Unpaired& unpaired, size_t steps, const Rng& rng, const Tick& tick) {
  return learn_to_fill(unpaired.clean, borrowed_boxes(unpaired), steps, rng, tick);
}

Filler train_filler(const Pictures& clean, size_t steps, const Rng& rng, const Tick& tick) {
  Rng shapes = rng.stream("holes");
  std::vector<std::vector<Box>> holes(1000);
  for (std::vector<Box>& hole : holes) {
    const int height = shapes.uniform(10, tallest_hole + 1), width = shapes.uniform(20, face_width);
    const int top = shapes.below(face_height - height);
    hole = {{top, int(shapes.below(face_width - width)), height, width}};
  }
  return learn_to_fill(clean, holes, steps, rng, tick);
}

}  // namespace images
