// Networks that look at a window round a flagged patch, and paint that patch anew.
#pragma once

#include "methods/images/patches.hpp"

namespace images {

// The paper's: one hidden layer, and no view beyond the patch.
struct PatchAutoencoder {
  static constexpr int window = patch_side;
  explicit PatchAutoencoder(Rng rng) : network(nn::mlp({25, 2000, 25}, rng)) {}
  Var operator()(Var patches) const;
  Parameters parameters() { return network.parameters(); }

  nn::Mlp network;
};

// The paper's suggestion: convolutions that also see the eight patches around.
struct ConvAutoencoder {
  static constexpr int window = 3 * patch_side;
  explicit ConvAutoencoder(Rng rng);
  Var operator()(Var surroundings) const;
  Parameters parameters() { return network.parameters(); }

  nn::Stack<nn::Conv2d> network;
};

// Either of those, or anything else that turns windows into rows of 25 pixels.
struct Painter {
  template <class Autoencoder>
  Painter(const Autoencoder& network) : window(Autoencoder::window), paint(network) {}
  template <class Autoencoder>
  Painter(const Autoencoder&&) = delete;  // It would be gone before it painted.

  // X̂ for training: x with the cells repainted, on the tape. Pictures must hold whole patches.
  Var operator()(Tape& tape, const Tensor& x, const Cells& cells) const;
  // The same for use, on pictures of any size.
  Tensor operator()(const Tensor& x, const Cells& cells) const;

  int window;
  nn::Network paint;  // The network must outlive this.
};

}  // namespace images
