// A deep network that counts what one gradient costs it, with checkpoints or without.
#pragma once

#include <algorithm>

#include "checkpoint.hpp"
#include "nn/layers.hpp"

namespace book {

inline std::size_t numbers_on(const Tape& tape) {
  std::size_t count = 0;
  for (const autodiff::Node& node : tape.nodes()) count += node.value.size();
  return count;
}

struct Costs {
  std::size_t layer_runs = 0;
  std::size_t on_main_tape = 0, on_scratch_tape = 0;  // Numbers held. The second is the largest.
};

class DeepNetwork {
 public:
  static constexpr std::size_t depth = 128, width = 32, rows = 256;

  DeepNetwork() {
    nn::Rng rng{0};
    x_ = rng.normal({rows, width});
    const double sigma = std::sqrt(2.0 / width);  // Smaller weights would make the gradient vanish.
    for (std::size_t i = 0; i < depth; ++i) {
      layers_.emplace_back(rng.normal({width, width}, sigma), autodiff::zeros({width}));
    }
  }

  Gradients plain_gradient() {
    costs = {};
    Tape tape;
    return gradient_of(run(tape.constant(x_), 0, depth));
  }

  // With segments of k layers, where k is at least 1.
  Gradients checkpointed_gradient(std::size_t k) {
    costs = {};
    Tape tape;
    Var h = tape.constant(x_);
    for (std::size_t first = 0; first < depth; first += k) {
      const std::size_t end = std::min(first + k, depth);
      const auto segment = [this, first, end](Var x) {
        const Var y = run(x, first, end);
        costs.on_scratch_tape = std::max(costs.on_scratch_tape, numbers_on(tape_of(y)));
        return y;
      };
      h = checkpoint(segment, h, parameters(first, end));
    }
    return gradient_of(h);
  }

  Costs costs;  // Of the latest gradient.

 private:
  Var run(Var x, std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) {
      x = relu(layers_[i](x));
      ++costs.layer_runs;
    }
    return x;
  }

  Parameters parameters(std::size_t first, std::size_t end) {
    Parameters all;
    for (std::size_t i = first; i < end; ++i) {
      for (Parameter* p : layers_[i].parameters()) all.push_back(p);
    }
    return all;
  }

  Gradients gradient_of(Var output) {
    const Var loss = sum(output);
    costs.on_main_tape = numbers_on(tape_of(loss));
    return gradient(loss, parameters(0, depth));
  }

  Tensor x_;
  std::vector<nn::Linear> layers_;
};

}  // namespace book
