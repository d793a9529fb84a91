#include "beyond/noisy_code/mmd.hpp"

#include <algorithm>
#include <array>

namespace fairness {

// Averages the pairs within each group, leaving out a row with itself, and subtracts those across.
static Tensor pair_weights(const Tensor& s) {
  const std::size_t n = s.size();
  const Real ones = std::count(s.data(), s.data() + n, Real{1});
  const std::array<Real, 2> sizes{n - ones, ones};
  Tensor weights = autodiff::zeros({n, n});
  if (sizes[0] < 2 || sizes[1] < 2) return weights;
  for (std::size_t i = 0; i < n; ++i) {
    const Real own = sizes[s.flat(i) == 1];
    const Real within = 1 / (own * (own - 1));
    const Real across = -1 / (sizes[0] * sizes[1]);
    for (std::size_t j = 0; j < n; ++j) {
      weights.flat(i * n + j) = s.flat(i) == s.flat(j) ? within : across;
    }
    weights.flat(i * n + i) = 0;
  }
  return weights;
}

// [mmd]
Var squared_mmd(Var R, const Tensor& s, Real bandwidth) {
  const Var lengths = sum(square(R), 1);
  const Var distances = reshape(lengths, {s.size(), 1}) + lengths - 2 * matmul(R, transpose(R));
  const Var kernel = exp(-1 / (2 * bandwidth * bandwidth) * distances);
  return sum(kernel * tape_of(R).constant(pair_weights(s)));
}
// [/mmd]

}  // namespace fairness
