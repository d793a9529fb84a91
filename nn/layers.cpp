#include "nn/layers.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "autodiff/fused.hpp"

namespace nn {

// PyTorch's default: uniform within ±1/√(inputs to a unit).
static Parameter initial(const char* name, const Shape& shape, std::size_t fan_in, Rng& rng) {
  const double bound = 1 / std::sqrt(static_cast<double>(fan_in));
  return {rng.uniform(shape, -bound, bound), name};
}

static void name_layer(const Parameters& parameters, const std::string& layer) {
  for (Parameter* parameter : parameters) parameter->layer = layer;
}

Linear::Linear(Tensor w, Tensor b) : weight{std::move(w), "weight"}, bias{std::move(b), "bias"} {
  name_layer(parameters(), "Linear" + autodiff::describe(weight.value.shape()));
}

Linear::Linear(std::size_t inputs, std::size_t outputs, Rng& rng)
    : weight(initial("weight", {inputs, outputs}, inputs, rng)),
      bias(initial("bias", {outputs}, inputs, rng)) {
  name_layer(parameters(), "Linear" + autodiff::describe({inputs, outputs}));
}

Conv2d::Conv2d(std::size_t channels, std::size_t filters, std::size_t size, Rng& rng,
               autodiff::Spacing spaced)
    : weight(initial("weight", {filters, channels, size, size}, channels * size * size, rng)),
      bias(initial("bias", {filters}, channels * size * size, rng)),
      spacing(spaced) {
  name_layer(parameters(), "Conv2d" + autodiff::describe({channels, filters, size}));
}

Parameters join(std::initializer_list<Parameters> lists) {
  Parameters all;
  for (const Parameters& list : lists) all.insert(all.end(), list.begin(), list.end());
  return all;
}

template <>
Var Mlp::operator()(Var x) const {
  Tape& tape = tape_of(x);
  const std::size_t fused_pairs = x.shape().size() == 2 ? layers.size() / 2 : 0;
  for (std::size_t pair = 0; pair < fused_pairs; ++pair) {
    if (pair > 0) x = relu(x);
    const Linear& first = layers[2 * pair];
    const Linear& second = layers[2 * pair + 1];
    x = two_layers(x, tape.read(first.weight), tape.read(first.bias), tape.read(second.weight),
                   tape.read(second.bias));
  }
  for (std::size_t i = 2 * fused_pairs; i < layers.size(); ++i) {
    if (i > 0) x = relu(x);
    x = layers[i](x);
  }
  return x;
}

Mlp mlp(const Indices& widths, Rng& rng) {
  if (widths.size() < 2) throw std::invalid_argument("mlp: give the input and output widths");
  Mlp network;
  for (std::size_t i = 1; i < widths.size(); ++i) {
    Linear& added = network.layers.emplace_back(widths[i - 1], widths[i], rng);
    name_layer(added.parameters(), added.bias.layer + ", layer " + std::to_string(i));
  }
  return network;
}

Var flatten(Var x) {
  const Shape& shape = x.shape();
  autodiff::require_rank("flatten", shape, 1);
  return reshape(x, {shape[0], autodiff::element_count(Shape(shape.begin() + 1, shape.end()))});
}

// [dropout]
static Var drop(Var x, const Shape& mask_shape, double rate, Rng& rng) {
  if (!(rate >= 0 && rate < 1)) throw std::invalid_argument("dropout: the rate must be in [0, 1)");
  Tensor mask = Tensor::from_shape(mask_shape);
  for (Real& kept : mask.storage()) kept = (rng.uniform() >= rate) / (1 - rate);
  return x * tape_of(x).constant(std::move(mask));
}

Var dropout(Var x, double rate, Rng& rng) { return drop(x, x.shape(), rate, rng); }
// [/dropout]

Var channel_dropout(Var images, double rate, Rng& rng) {
  const Shape& shape = images.shape();
  autodiff::require_rank("channel_dropout", shape, 4, 4);
  return drop(images, {shape[0], shape[1], 1, 1}, rate, rng);
}

static Tensor block_of(const Tensor& x, std::size_t first, std::size_t block) {
  if (block == 0) throw std::invalid_argument("a block needs at least one row");
  return autodiff::take_rows(x, autodiff::range(first, std::min(first + block, x.shape(0))));
}

Tensor evaluate(const Network& network, const Tensor& x, std::size_t block) {
  autodiff::require_rank("evaluate", x.shape(), 1);
  Tensor all;
  for (std::size_t first = 0, filled = 0; first == 0 || first < x.shape(0); first += block) {
    Tape tape;
    const Var output = network(tape.constant(block_of(x, first, block)));
    const Tensor& y = output.value();
    const std::size_t rows = std::min(block, x.shape(0) - first);
    autodiff::require_shapes(y.dimension() > 0 && y.shape(0) == rows, "evaluate", {rows},
                             y.shape());
    if (first == 0) {
      Shape shape = y.shape();
      shape[0] = x.shape(0);
      all.resize(shape);
    }
    std::copy_n(y.data(), y.size(), all.data() + filled);
    filled += y.size();
  }
  return all;
}

// [in-blocks]
Var in_blocks(const Network& network, Tape& tape, const Tensor& x, std::size_t block) {
  autodiff::require_rank("in_blocks", x.shape(), 1);
  std::vector<Var> outputs;
  for (std::size_t first = 0; first == 0 || first < x.shape(0); first += block) {
    outputs.push_back(network(tape.constant(block_of(x, first, block))));
  }
  return concat_rows(outputs);
}
// [/in-blocks]

}  // namespace nn
