// The attacker who sees every update of DP-SGD, and may plant rows with any gradient at all (Nasr
// et al., "Tight Auditing of Differentially Private Machine Learning", 2023).
#pragma once

#include "beyond/dpsgd/dpsgd.hpp"

namespace privacy {

// Each canary is a row whose gradient lies along one weight of the first layer, whatever the
// network has learned. A coin decides whether it is added to the rows.
class GradientCanaries {
 public:
  // They take the weights of the inputs that are least used in x. The layer has `units` outputs.
  GradientCanaries(const Tensor& x, std::size_t units, std::size_t count, Rng rng);

  // The planted ones come after the real rows, and are sampled and clipped as those are.
  PrivateRows added_to(const PrivateRows& real) const;
  void watch(const Gradients& noisy_sum);

  Indices planted;                 // 1 or 0. It is all that the attacker does not know.
  std::vector<double> suspicions;  // The total that each canary's weight has been sent.

 private:
  Indices weights_;
};

}  // namespace privacy
