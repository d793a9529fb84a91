#include "methods/game/alternation.hpp"

#include <cmath>

namespace game {

// Where the gate of section 4.4 calls an adversary too strong, and too weak.
constexpr double too_strong = 0.9, too_weak = 0.6;

// One step is two passes of Algorithm 1's loop, so it needs no flag U. The paper prints each update
// with the other player's letter on its left, and calls the step size α. Here Adam sets that.
// [algorithm1]
Terms Alternation::step(const NextLoss& next_loss) {
  for (std::size_t turn = 0; turn < adversary_turns; ++turn) {
    Tape tape;
    const auto [L, terms] = next_loss(tape, Player::adversary);
    if (gated && terms.adversary_accuracy > too_strong) break;
    adversary.ascend(phi, gradient(finite(L), phi));  // (6)
  }
  Tape tape;
  const auto [L, terms] = next_loss(tape, Player::actor);
  if (gated && terms.adversary_accuracy < too_weak) return terms;
  actor.descend(theta, gradient(finite(L), theta));  // (10)
  return terms;
}
// [/algorithm1]

Var finite(Var L) {
  if (!std::isfinite(L.item())) throw Diverged("the loss");
  return L;
}

}  // namespace game
