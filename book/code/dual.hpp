// Forward mode: numbers that carry their own derivative.
#pragma once

#include <cmath>

namespace book {

// [dual]
struct Dual {
  double value = 0, tangent = 0;
};

inline Dual operator+(Dual a, Dual b) { return {a.value + b.value, a.tangent + b.tangent}; }
inline Dual operator*(Dual a, Dual b) {
  return {a.value * b.value, a.tangent * b.value + a.value * b.tangent};
}
inline Dual sin(Dual x) { return {std::sin(x.value), std::cos(x.value) * x.tangent}; }
inline Dual cos(Dual x) { return {std::cos(x.value), -std::sin(x.value) * x.tangent}; }
// [/dual]

}  // namespace book
