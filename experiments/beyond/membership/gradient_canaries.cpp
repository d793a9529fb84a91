#include "beyond/membership/gradient_canaries.hpp"

#include <algorithm>
#include <stdexcept>

#include "autodiff/kernels.hpp"

namespace privacy {

using std::size_t;

// Far longer than any clip, so that a trainer which forgot to clip would be found out.
constexpr double canary_length = 100;

GradientCanaries::GradientCanaries(const Tensor& x, size_t units, size_t count, Rng rng)
    : planted(rng.sample(count, 2)), suspicions(count) {
  const size_t inputs = x.shape(1);
  if (count > inputs * units) throw std::invalid_argument("there are more canaries than weights");
  const Tensor use = autodiff::sum_to(xt::abs(x), {inputs});
  Indices quietest = autodiff::range(0, inputs);
  std::ranges::stable_sort(quietest, {}, [&](size_t input) { return use(input); });
  for (size_t i = 0; i < count; ++i) weights_.push_back(quietest[i / units] * units + i % units);
}

PrivateRows GradientCanaries::added_to(const PrivateRows& real) const {
  Indices planted_weights;
  for (size_t i = 0; i < planted.size(); ++i) {
    if (planted[i]) planted_weights.push_back(weights_[i]);
  }
  const auto gradients = [real, planted_weights](const Indices& batch) -> RowGradients {
    // A batch is in order, so its real rows come first.
    const size_t real_rows = std::ranges::lower_bound(batch, real.count) - batch.begin();
    const RowGradients of_real = real.gradients({batch.begin(), batch.begin() + real_rows});
    std::vector<double> lengths = of_real.lengths;
    lengths.resize(batch.size(), canary_length);

    // [gradient-canaries]
    const auto scaled_sum = [=](const std::vector<double>& factors) {
      Gradients sum = of_real.scaled_sum({factors.begin(), factors.begin() + real_rows});
      for (size_t i = real_rows; i < batch.size(); ++i) {
        const size_t weight = planted_weights[batch[i] - real.count];
        sum[0].flat(weight) += static_cast<nn::Real>(factors[i] * canary_length);
      }
      return sum;
    };
    // [/gradient-canaries]
    return {lengths, scaled_sum};
  };
  return {real.count + planted_weights.size(), gradients};
}

// [watch]
void GradientCanaries::watch(const Gradients& noisy_sum) {
  for (size_t i = 0; i < weights_.size(); ++i) suspicions[i] += noisy_sum[0].flat(weights_[i]);
}
// [/watch]

}  // namespace privacy
