// Goodfellow, "Efficient Per-Example Gradient Computations", 2015.
#include "beyond/dpsgd/row_gradients.hpp"

#include <cmath>
#include <memory>
#include <numeric>

#include "autodiff/kernels.hpp"
#include "nn/losses.hpp"

namespace privacy {

using nn::Real;
using nn::Var;
using std::size_t;

static Gradients zero_gradients(const nn::Mlp& network) {
  Gradients zeros;
  for (const nn::Linear& layer : network.layers) {
    zeros.push_back(autodiff::zeros(layer.weight.value.shape()));
    zeros.push_back(autodiff::zeros(layer.bias.value.shape()));
  }
  return zeros;
}

static double squared_length(const Tensor& matrix, size_t row) {
  const Real* first = &matrix(row, 0);
  const auto square = [](double value) { return value * value; };
  return std::transform_reduce(first, first + matrix.shape(1), 0.0, std::plus(), square);
}

static Tensor rows_scaled(Tensor matrix, const std::vector<double>& factors) {
  const size_t width = matrix.shape(1);
  for (size_t i = 0; i < factors.size(); ++i) {
    for (size_t j = 0; j < width; ++j) matrix.flat(i * width + j) *= static_cast<Real>(factors[i]);
  }
  return matrix;
}

RowGradients row_gradients(const nn::Mlp& network, Tensor x, const Indices& labels) {
  if (labels.empty()) {
    return {{}, [zeros = zero_gradients(network)](const std::vector<double>&) { return zeros; }};
  }

  // [row-lengths]
  // The forward pass, with a bookmark on each layer's input and on its output.
  const auto tape = std::make_shared<nn::Tape>();
  std::vector<Var> inputs{tape->constant(std::move(x))};
  std::vector<Var> outputs;
  for (const nn::Linear& layer : network.layers) {
    if (!outputs.empty()) inputs.push_back(relu(outputs.back()));
    outputs.push_back(layer(inputs.back()));
  }
  // The sum of the rows' losses. Row i of e[l] then belongs to row i's own loss.
  const Var loss = static_cast<Real>(labels.size()) * nn::cross_entropy(outputs.back(), labels);
  const Gradients e = gradient_at(loss, outputs);

  std::vector<double> lengths(labels.size());
  for (size_t i = 0; i < lengths.size(); ++i) {
    double squared = 0;
    for (size_t l = 0; l < e.size(); ++l) {
      squared += (squared_length(inputs[l].value(), i) + 1) * squared_length(e[l], i);
    }
    lengths[i] = std::sqrt(squared);
  }
  // [/row-lengths]

  // [scaled-sum]
  // A dense layer's usual rules, after each row of e is scaled. `tape` keeps the inputs alive.
  const auto scaled_sum = [tape, inputs, e](const std::vector<double>& factors) {
    Gradients sum;
    for (size_t l = 0; l < e.size(); ++l) {
      const Tensor scaled = rows_scaled(e[l], factors);
      sum.push_back(autodiff::dot(autodiff::transposed(inputs[l].value()), scaled));
      sum.push_back(autodiff::sum_to(scaled, {scaled.shape(1)}));
    }
    return sum;
  };
  // [/scaled-sum]
  return {lengths, scaled_sum};
}

// [one-by-one]
RowGradients row_gradients_one_by_one(nn::Mlp& network, const Tensor& x, const Indices& labels) {
  std::vector<Gradients> of_row;
  std::vector<double> lengths;
  for (size_t i = 0; i < labels.size(); ++i) {
    nn::Tape tape;
    const Var logits = network(tape.constant(autodiff::take_rows(x, {i})));
    of_row.push_back(gradient(nn::cross_entropy(logits, {labels[i]}), network.parameters()));
    double squared = 0;
    for (const Tensor& g : of_row.back()) squared += autodiff::sum_of_products(g, g);
    lengths.push_back(std::sqrt(squared));
  }
  const auto scaled_sum = [of_row, zeros = zero_gradients(network)](const auto& factors) {
    Gradients sum = zeros;
    for (size_t i = 0; i < of_row.size(); ++i) {
      for (size_t p = 0; p < sum.size(); ++p)
        sum[p] += static_cast<Real>(factors[i]) * of_row[i][p];
    }
    return sum;
  };
  return {lengths, scaled_sum};
}
// [/one-by-one]

}  // namespace privacy
