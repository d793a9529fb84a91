#include <cstring>
#include <stdexcept>

#include "autodiff/tape.hpp"

namespace autodiff {

TapePointer::operator Tape*() const {
  if (address && *address) return *address;
  if (address) throw std::invalid_argument("this Var's tape is gone; keep its value() in a Tensor");
  throw std::invalid_argument("this Var is empty; get one from tape.constant or read");
}

std::string label(const Parameter& p) {
  return "'" + p.name + (p.layer.empty() ? "'" : "' of " + p.layer);
}

// Bits are compared, because a NaN does not equal itself.
static bool identical(const Tensor& a, const Tensor& b) {
  if (a.shape() != b.shape()) return false;
  return a.size() == 0 || std::memcmp(a.data(), b.data(), a.size() * sizeof(Real)) == 0;
}

void Tape::require_unchanged(const Parameter& parameter) const {
  if (identical(nodes_[index_of(parameter)].value, parameter.value)) return;
  throw std::invalid_argument(label(parameter) + " has changed since the tape read it; " +
                              "make a new Tape, and the loss, inside the loop");
}

}  // namespace autodiff
