#include "beyond/membership/membership.hpp"

#include <algorithm>
#include <cmath>

#include "methods/stats/intervals.hpp"
#include "nn/losses.hpp"

namespace privacy {

using std::size_t;

// [canaries]
Canaries plant_canaries(LabelledImages& training, size_t count, Rng rng) {
  Indices rows = rng.permutation(training.labels.size());
  rows.resize(count);
  const Indices coins = rng.sample(count, 2);
  Canaries canaries{training.take(rows), {}, coins, rows};
  for (size_t i = 0; i < count; ++i) {
    size_t& label = training.labels[rows[i]];
    canaries.wrong_labels.push_back((label + 1 + rng.below(image_classes - 1)) % image_classes);
    if (coins[i]) label = canaries.wrong_labels[i];
  }
  return canaries;
}

// The wrong label's logit, less the right one's.
std::vector<double> suspicion(const Canaries& canaries, const Tensor& logits) {
  std::vector<double> scores(canaries.wrong_labels.size());
  for (size_t i = 0; i < scores.size(); ++i) {
    scores[i] = logits(i, canaries.wrong_labels[i]) - logits(i, canaries.ordinary.labels[i]);
  }
  return scores;
}
// [/canaries]

LabelledImages without_unplanted(const LabelledImages& training, const Canaries& canaries) {
  std::vector<bool> left_out(training.labels.size());
  for (size_t i = 0; i < canaries.rows.size(); ++i)
    left_out[canaries.rows[i]] = !canaries.planted[i];
  Indices kept = autodiff::range(0, left_out.size());
  std::erase_if(kept, [&](size_t row) { return left_out[row]; });
  return training.take(kept);
}

size_t right_guesses(const std::vector<double>& suspicions, const Indices& planted,
                     size_t guesses) {
  Indices order = autodiff::range(0, planted.size());
  std::ranges::stable_sort(order, {}, [&](size_t i) { return suspicions[i]; });
  size_t right = 0;
  for (size_t i = 0; i < guesses / 2; ++i) right += !planted[order[i]];
  for (size_t i = 1; i <= guesses - guesses / 2; ++i) right += planted[order[order.size() - i]];
  return right;
}

// [audit-bound]
// Steinke et al.'s bound. With δ = 0, only its first term is left.
double chance_of_success(const Attack& attack, double epsilon, double delta) {
  const auto at_least = [&](size_t right) {
    return stats::binomial_tail(right, attack.guesses, 1 / (1 + std::exp(-epsilon)));
  };
  const double by_luck = at_least(attack.right);
  double near_miss = 0;
  for (size_t i = 1; i <= attack.right; ++i) {
    near_miss = std::max(near_miss, (at_least(attack.right - i) - by_luck) / i);
  }
  return by_luck + 2 * attack.canaries * delta * near_miss;
}

double refuted_epsilon(const Attack& attack, double delta) {
  double refuted = 0, possible = 20;  // It would take a billion guesses to refute that.
  for (int halving = 0; halving < 40; ++halving) {
    const double middle = (refuted + possible) / 2;
    if (chance_of_success(attack, middle, delta) < 0.05) {
      refuted = middle;
    } else {
      possible = middle;
    }
  }
  return refuted;
}
// [/audit-bound]

Var as_ink(Var pixels) { return Real{0.5} * (nn::flatten(pixels) + Real{1}); }

nn::Mlp train_unprotected(const LabelledImages& images, size_t epochs, Rng rng,
                          const std::function<void()>& after_epoch) {
  constexpr size_t batch_size = 128;
  nn::Mlp network = nn::mlp({image_side * image_side, 256, image_classes}, rng);
  optim::Adam adam;
  for (size_t epoch = 0; epoch < epochs; ++epoch) {
    const Indices order = rng.permutation(images.labels.size());
    for (size_t first = 0; first < order.size(); first += batch_size) {
      const size_t last = std::min(first + batch_size, order.size());
      const LabelledImages batch = images.take({order.begin() + first, order.begin() + last});
      nn::Tape tape;
      const Var loss =
          nn::cross_entropy(network(as_ink(tape.constant(batch.pixels))), batch.labels);
      adam.descend(network.parameters(), gradient(loss, network.parameters()));
    }
    if (after_epoch) after_epoch();
  }
  return network;
}

Tensor logits_of(const nn::Mlp& network, const Tensor& pixels) {
  return nn::evaluate([&](Var x) { return network(as_ink(x)); }, pixels);
}

}  // namespace privacy
