#include "beyond/noisy_descent/table_descent.hpp"

#include <algorithm>
#include <cmath>

#include "autodiff/kernels.hpp"

namespace privacy {

using nn::Real;
using std::size_t;

GaussianNoise noise_on_table(size_t features) { return noise_on_gradients(features + 1, 2); }

static Real within_clip(Real value) {
  return std::clamp<Real>(value, -clip_numbers_at, clip_numbers_at);
}

nn::Mlp descend_on_table(Tensor private_x, const Indices& labels, const People& people,
                         const Tensor& public_x, double sigma, const Rng& noise,
                         const std::function<void()>& after_step) {
  // The centre and the scale come from the public rows, whose mean squared length becomes 1.
  const size_t features = public_x.shape(1);
  const Real public_rows = public_x.shape(0);
  const Tensor clipped = xt::clip(public_x, -clip_numbers_at, clip_numbers_at);
  const Tensor centre = autodiff::sum_to(clipped, {features}) / public_rows;
  const Real spread = autodiff::sum_to(xt::square(clipped - centre), {1})(0) / public_rows;
  const Real scale = 1 / std::sqrt(spread + 1);  // The 1 is the constant column's.

  Tensor x = autodiff::full({labels.size(), features + 1}, scale);
  for (size_t i = 0; i < labels.size(); ++i) {
    for (size_t j = 0; j < features; ++j) x(i, j) *= within_clip(private_x(i, j)) - centre(j);
  }
  private_x = Tensor();  // Two copies of a large table are better not kept.
  const Tensor W = descend_noisily(x, labels, people, 2, sigma, noise, [&](const Tensor&) {
    if (after_step) after_step();
  });

  // A softmax of two logits is the sigmoid of their difference. The centre goes into the bias.
  const auto slope = [&](size_t j) { return scale * (W(j, 1) - W(j, 0)); };
  Tensor weight = autodiff::zeros({features, 1}), bias = autodiff::full({1}, slope(features));
  for (size_t j = 0; j < features; ++j) {
    weight(j, 0) = slope(j);
    bias(0) -= centre(j) * slope(j);
  }
  return {{nn::Linear(weight, bias)}};
}

}  // namespace privacy
