// How a tape notices that it is being misused. None of this is differentiation.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>

namespace autodiff {

class Tape;

// Works as a Tape* does, but throws once its tape has gone.
struct TapePointer {
  operator Tape*() const;
  Tape* operator->() const { return *this; }

  std::shared_ptr<Tape*> address;  // Shared with the tape, whose destructor sets it to null.
};

// A number that no other object has had, even one at the same address. It is never copied: a new
// object takes the next number, and one that is assigned to keeps its own.
struct Identity {
  Identity() = default;
  Identity(const Identity&) noexcept {}
  Identity& operator=(const Identity&) noexcept { return *this; }

  static inline std::atomic<std::uint64_t> last = 0;
  const std::uint64_t number = ++last;
};

}  // namespace autodiff
