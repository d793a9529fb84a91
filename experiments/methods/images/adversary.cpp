#include "methods/images/adversary.hpp"

#include "nn/losses.hpp"

namespace images {

// [image-adversary]
// The paper's sizes. Two rounds of convolving and pooling leave 10 channels of 5 × 4.
Adversary::Adversary(Rng rng)
    : conv1(1, 10, 3, rng), conv2(10, 10, 3, rng), dense(nn::mlp({200, 1000, 1}, rng)) {}

Var Adversary::operator()(Var pictures) const {
  const Var features = relu(max_pool2d(conv1(pictures), 4));
  return dense(nn::flatten(relu(max_pool2d(conv2(features), 4))));
}
// [/image-adversary]

Parameters Adversary::parameters() {
  return nn::join({conv1.parameters(), conv2.parameters(), dense.parameters()});
}

Adversary train_alone(const Pictures& with, const Pictures& without, std::size_t steps,
                      const Rng& rng, const Tick& tick) {
  Adversary adversary(rng.stream("weights"));
  Rng batches = rng.stream("batches");
  optim::Adam adam;
  for (std::size_t step = 0; step < steps; ++step) {
    Pictures pictures;
    Tensor s = autodiff::zeros({16, 1});
    for (std::size_t i = 0; i < s.size(); ++i) {
      const Pictures& source = i % 2 == 1 ? with : without;
      pictures.push_back(source[batches.below(source.size())]);
      s.flat(i) = i % 2;
    }
    Tape tape;
    const Var loss = nn::log_loss(adversary(tape.constant(as_tensor(pictures))), s);
    adam.descend(adversary.parameters(), gradient(loss, adversary.parameters()));
    tick();
  }
  return adversary;
}

}  // namespace images
