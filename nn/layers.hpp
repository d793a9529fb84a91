// Layers are plain structs: call one on a Var, ask it for its parameters, copy it to checkpoint it.
#pragma once

#include <initializer_list>
#include <memory>

#include "autodiff/ops.hpp"
#include "nn/random.hpp"

namespace nn {

using autodiff::Parameter;
using autodiff::Parameters;
using autodiff::Tape;
using autodiff::Var;

// [linear]
struct Linear {
  Linear(std::size_t inputs, std::size_t outputs, Rng& rng);
  Linear(Tensor w, Tensor b);
  Var operator()(Var x) const { return affine(x, tape_of(x).read(weight), tape_of(x).read(bias)); }
  Parameters parameters() { return {&weight, &bias}; }

  Parameter weight, bias;
};
// [/linear]

struct Conv2d {
  Conv2d(std::size_t channels, std::size_t filters, std::size_t size, Rng& rng,
         autodiff::Spacing spaced = {});
  Var operator()(Var x) const {
    return conv2d(x, tape_of(x).read(weight), tape_of(x).read(bias), spacing);
  }
  Parameters parameters() { return {&weight, &bias}; }

  Parameter weight, bias;
  autodiff::Spacing spacing;
};

Parameters join(std::initializer_list<Parameters> lists);

// Layers of one kind with a ReLU between each two, and none after the last.
// [stack]
template <class Layer>
struct Stack {
  Var operator()(Var x) const {
    for (std::size_t i = 0; i < layers.size(); ++i) x = layers[i](i == 0 ? x : relu(x));
    return x;
  }
  Parameters parameters() {
    Parameters all;
    for (Layer& layer : layers) all = join({all, layer.parameters()});
    return all;
  }

  std::vector<Layer> layers;
};
// [/stack]

using Mlp = Stack<Linear>;
template <>
Var Mlp::operator()(Var x) const;  // The same values and gradients, sooner.
// {102, 64, 1} has 102 inputs, 64 hidden units and one output.
Mlp mlp(const Indices& widths, Rng& rng);

Var flatten(Var x);  // One row an example.

// Each zeroes a random share `rate` and scales up the rest. At test time, don't call them.
Var dropout(Var x, double rate, Rng& rng);
Var channel_dropout(Var images, double rate, Rng& rng);

// Anything that maps a Var to a Var. It keeps a temporary, and refers to anything else: a copy
// would have parameters of its own, and the original's would get no gradient.
struct Network : std::function<Var(Var)> {
  template <class Callable>
  Network(const Callable& callable) : function(std::cref(callable)) {}
  template <class Callable>
    requires(!std::is_reference_v<Callable> && !std::is_same_v<Callable, Network>)
  Network(Callable&& temporary)  // NOLINT(bugprone-forwarding-reference-overload)
      : function([kept = std::make_shared<Callable>(std::forward<Callable>(temporary))](Var x) {
          return (*kept)(x);
        }) {}
};

// A network's output for every row of x, worked out a block at a time on throwaway tapes.
Tensor evaluate(const Network& network, const Tensor& x, std::size_t block = 128);

// The same on one tape, for training. A wide layer's block stays in the cache; its batch would not.
Var in_blocks(const Network& network, Tape& tape, const Tensor& x, std::size_t block = 96);

}  // namespace nn
