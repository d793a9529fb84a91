// The README's example: a small network learns exclusive or.
#include <iostream>

#include "nn/losses.hpp"
#include "nn/optim.hpp"

int main() {
  // [ten-lines]
  const nn::Tensor x{{0, 0}, {0, 1}, {1, 0}, {1, 1}};
  const nn::Indices y{0, 1, 1, 0};
  nn::Rng rng{0};
  nn::Mlp model = nn::mlp({2, 16, 2}, rng);
  optim::Adam adam(0.02);
  for (int step = 0; step < 300; ++step) {
    nn::Tape tape;
    const nn::Var loss = nn::cross_entropy(model(tape.constant(x)), y);
    adam.descend(model.parameters(), gradient(loss, model.parameters()));
  }
  // [/ten-lines]

  const bool learned = nn::argmax(nn::evaluate(model, x)) == y;
  std::cout << (learned ? "All four are right.\n" : "It has not learned.\n");
  return learned ? 0 : 1;
}
