// Section 6: hiding names when no picture is clean, but each one's name is known.
#pragma once

#include <string>

#include "beyond/inpainting/inpainting.hpp"

namespace letters {

using images::Box;
using images::Filler;
using images::Parameters;
using images::Pictures;
using images::Rng;
using images::Tensor;
using images::Tick;
using images::Var;

// [named]
// All that training is given. There is no clean picture here, no position and no font.
struct Named {
  Pictures pictures;
  std::vector<std::string> names;
};
// [/named]

// A row of 26 for each name: 1 for each letter that it has, in either case.
Tensor bags_of(const std::vector<std::string>& names);

struct LetterAdversary {
  explicit LetterAdversary(Rng rng);
  Var operator()(Var pictures) const;  // 26 logits for each.
  Parameters parameters();

  nn::Conv2d strokes, parts, glyphs;
  nn::Linear letters;
};
LetterAdversary train_adversary(const Named& train, std::size_t steps, Rng rng, const Tick& tick);

// The paper proposes an autoencoder, and gives no sizes or weights. Ours is convolutional, starts
// as the identity, and may change any pixel.
struct Blurrer {
  explicit Blurrer(Rng rng);
  Var operator()(Var pictures) const { return pictures + change(pictures); }

  nn::Stack<nn::Conv2d> change;
};
Var blurrer_loss(Var x, const Tensor& bags, const Blurrer& blurrer,
                 const LetterAdversary& adversary);
// It plays against a copy of the adversary, which goes on learning.
Blurrer train_blurrer(const Named& train, LetterAdversary adversary, std::size_t steps, Rng rng,
                      const Tick& tick);

// Ours: a network that can only cover cells. What it would cover is erased, in a whole box, and
// filled. It has nothing to do with section 4.4's gate.
struct Gate {
  explicit Gate(Rng rng);
  Var operator()(Var pictures) const;  // From 0 to 1, for each cell of 4 × 4 pixels.
  Parameters parameters();
  // The box round the largest line that it would cover in one picture. It may be empty.
  Box box(const Tensor& picture) const;

  nn::Conv2d strokes, parts;
  nn::Stack<nn::Conv2d> cells;
};
// Each cell fades to gray as far as its cover says.
Var covered(Var pictures, Var cover);
Var gate_loss(Var x, const Tensor& bags, const Gate& gate, const LetterAdversary& adversary);
Gate train_gate(const Named& train, const LetterAdversary& adversary, std::size_t steps, Rng rng,
                const Tick& tick);

struct GatedInpainter {
  Tensor operator()(const Tensor& picture) const;
  Gate gate;
  Filler filler;
};
GatedInpainter train_gated_inpainter(const Named& train, const LetterAdversary& adversary,
                                     std::size_t steps, const Rng& rng, const Tick& tick);

}  // namespace letters
