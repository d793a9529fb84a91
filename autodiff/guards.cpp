// How a tape notices that it is being misused. None of this is differentiation.
#include <algorithm>
#include <array>
#include <cstring>
#include <stdexcept>

#include "autodiff/tape.hpp"

namespace autodiff {

// Each living tape keeps its number in one of these, where a Var can look even after it has gone.
static std::array<std::atomic<std::uint64_t>, 1 << 16> living;

Tape::Tape() {
  for (std::size_t tries = 0; tries < 16 * living.size(); ++tries) {
    std::uint64_t vacant = 0;
    number_ = Identity().number;
    if (living[number_ % living.size()].compare_exchange_strong(vacant, number_)) return;
  }
  throw std::length_error("too many tapes are alive; let each one go after its step");
}

Tape::~Tape() { living[number_ % living.size()] = 0; }

Tape& tape_of(Var x) {
  if (x.tape && (living[x.tape_number % living.size()] == x.tape_number || !x.tape_number))
    return *x.tape;
  throw std::invalid_argument(x.tape ? "this Var's tape is gone; keep its value() in a Tensor"
                                     : "this Var is empty; get one from tape.constant or read");
}

const Tensor& Var::value() const { return tape_of(*this).nodes()[index].value; }

std::string label(const Parameter& p) {
  return "'" + p.name + (p.layer.empty() ? "'" : "' of " + p.layer);
}

Var Tape::unchanged(const Parameter& parameter) {
  const Var copy{this, index_of(parameter), number_};
  const Tensor &then = copy.value(), &now = parameter.value;
  const auto same_bits = [&] {
    return !std::memcmp(then.data(), now.data(), now.size() * sizeof(Real));
  };
  if (then.size() == now.size() && (now.size() == 0 || same_bits())) return copy;
  throw std::invalid_argument(label(parameter) + " has changed; make a new Tape inside the loop");
}

// A loss that was recorded after a gradient was taken may be a later step on an old tape.
void Tape::require_fresh(Var loss, const Parameters& parameters) {
  nodes_at_first_gradient_ = std::min(nodes_at_first_gradient_, nodes_.size());
  if (loss.index < nodes_at_first_gradient_) return;
  for (const Parameter* parameter : parameters) unchanged(*parameter);
}

}  // namespace autodiff
